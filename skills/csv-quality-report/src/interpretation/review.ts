import { isRecord } from "@kit/contract";
import type { Profile } from "../profile/types.js";
import { fold } from "../values/text.js";
import { digest } from "./digest.js";

/** What a model makes of a profile. */
export interface Interpretation {
  summary: string;
  key_findings: string[];
  recommendations: string[];
}

/** How an interpretation stood up to its profile. */
export interface Review {
  outcome: "absent" | "accepted" | "partly_accepted" | "rejected";
  /** The statements that passed, or null if none did. */
  accepted: Interpretation | null;
  /** Each statement that did not, with the figures and names in it that the profile lacks. */
  faults: { statement: string; unsupported: string[] }[];
}

/** The review when there is no interpretation. */
export const noReview: Review = { outcome: "absent", accepted: null, faults: [] };

interface Facts {
  numbers: number[];
  percents: number[];
  names: Set<string>;
}

const figurePattern =
  /(?<![\d.a-z_])(\d{1,3}(?:,\d{3})+(?!\d)|\d+)(\.\d+)?(?: ?(%|percent\b|thousand\b|k\b|million\b|billion\b|万|亿))?/gi;
const scales: Record<string, number> = { thousand: 1e3, k: 1e3, 万: 1e4, million: 1e6, 亿: 1e8, billion: 1e9 };

function figuresIn(text: string) {
  return [...text.normalize("NFKC").matchAll(figurePattern)].map(([written, whole = "", fraction = "", word = ""]) => {
    const scale = scales[word.toLowerCase()] ?? 1;
    return {
      written,
      value: Number(whole.replaceAll(",", "") + fraction) * scale,
      // A figure may be rounded at its last digit.
      slack: 0.5000001 * scale * 10 ** -Math.max(0, fraction.length - 1),
      isPercent: /^[%p]/i.test(word),
    };
  });
}

function gather(value: unknown, key: string, facts: Facts): void {
  if (typeof value === "number") {
    facts.numbers.push(Math.abs(value));
    if (key.includes("percent")) facts.percents.push(value, 100 - value);
  } else if (typeof value === "string") {
    facts.names.add(fold(value));
    for (const figure of figuresIn(value)) facts[figure.isPercent ? "percents" : "numbers"].push(figure.value);
  } else if (Array.isArray(value)) {
    for (const item of value) gather(item, key, facts);
  } else if (isRecord(value)) {
    for (const [name, item] of Object.entries(value)) {
      facts.names.add(name);
      gather(item, name, facts);
    }
  }
}

function unsupported(statement: string, facts: Facts): string[] {
  const names = [...statement.matchAll(/`([^`]+)`/g)].map(([, name = ""]) => name);
  const figures = figuresIn(statement.replace(/^\s*\d\d?[.)、] /, "")).filter(
    ({ value, slack, isPercent }) =>
      !(isPercent ? facts.percents : facts.numbers).some((fact) => Math.abs(fact - value) <= slack),
  );
  return [...names.filter((name) => !facts.names.has(fold(name))), ...figures.map(({ written }) => written)];
}

/**
 * Keeps the statements whose every figure, and every name in backticks, is in what the model was shown. That stops
 * invented numbers and columns. It cannot tell whether a real figure is put to the right use.
 */
export function review(interpretation: Interpretation | null, profile: Profile): Review {
  if (!interpretation) return noReview;
  const facts: Facts = { numbers: [0], percents: [0, 100], names: new Set() };
  gather([digest(profile), profile.columns.map(({ name }) => name)], "", facts);
  // A column of percentages is the one place where a plain statistic is written with a percent sign.
  if (profile.columns.some(({ unit }) => unit === "%")) facts.percents.push(...facts.numbers);

  const faults: Review["faults"] = [];
  const holds = (statement: string) => {
    const missing = unsupported(statement, facts);
    if (missing.length > 0) faults.push({ statement, unsupported: missing });
    return missing.length === 0 && statement.trim() !== "";
  };
  const summary = holds(interpretation.summary) ? interpretation.summary : "";
  const key_findings = interpretation.key_findings.filter(holds);
  const recommendations = interpretation.recommendations.filter(holds);
  // Advice that rests on nothing that passed is not worth showing.
  if (summary === "" && key_findings.length === 0) return { outcome: "rejected", accepted: null, faults };
  const outcome = faults.length > 0 ? "partly_accepted" : "accepted";
  return { outcome, accepted: { summary, key_findings, recommendations }, faults };
}
