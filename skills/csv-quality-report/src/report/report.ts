import type { Review } from "../interpretation/review.js";
import type { Language } from "../language.js";
import { countBySeverity } from "../profile/findings.js";
import type { Profile } from "../profile/types.js";
import { en, type Words } from "./en.js";
import { figure, portion } from "./figures.js";
import { list, literal, paragraph, table } from "./markdown.js";
import { columnsSection, findingsSection, groupsSection, numbersSection, readingSection } from "./sections.js";
import { zh } from "./zh.js";

/** What a report says besides its profile. */
interface ReportOptions {
  language: Language;
  title?: string | undefined;
  /** The seed, if the records are made up. */
  seed?: number | undefined;
  review: Review;
}

/** The report, in Markdown. */
export function renderReport(profile: Profile, options: ReportOptions): string {
  const words = { en, zh }[options.language];
  const blocks = [
    ...opening(profile, options, words),
    ...findingsSection(profile, words),
    `## ${words.interpretationTitle}`,
    ...interpretation(options.review, words),
    ...columnsSection(profile, words),
    ...numbersSection(profile, words),
    ...(profile.grouping ? groupsSection(profile.grouping, profile, words) : []),
    ...readingSection(profile, words),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function opening(profile: Profile, { title, seed }: ReportOptions, words: Words): string[] {
  const { source, rows, columns, findings, filter } = profile;
  const name = literal(source.name);
  const scope = [words.size(name, source.rows, columns.length)];
  if (seed !== undefined) scope.push(words.synthetic(seed));
  if (filter) {
    const { column, start_date, end_date, rows_outside, rows_undated } = filter;
    scope.push(words.filter(literal(column), start_date, end_date, rows, rows_outside, rows_undated));
  }
  const { high, medium, low } = countBySeverity(findings);
  const totals = [
    figure(rows),
    ...[profile.complete_rows, profile.duplicate_rows].map((part) => portion(part, rows)),
    ...[profile.missing_cells, profile.invalid_cells].map((part) => portion(part, rows * columns.length)),
  ];
  return [
    `# ${title?.trim() ? literal(title.trim()) : seed === undefined ? words.title(name) : words.syntheticTitle}`,
    paragraph(scope.join(" ")),
    findings.length > 0 ? words.verdict(high, medium, low) : words.clean,
    table(words.summary, [totals]),
  ];
}

function interpretation({ outcome, accepted, faults }: Review, words: Words): string[] {
  if (!accepted) return [outcome === "absent" ? words.noModel : words.rejected];
  // Names in backticks were checked against the profile. All else that a model writes is shown as plain text.
  const prose = (text: string) =>
    text
      .replace(/\s+/g, " ")
      .split(/`([^`]+)`/)
      .map((part, index) => (index % 2 === 1 ? `“${literal(part)}”` : literal(part)))
      .join("");
  const { summary, key_findings, recommendations } = accepted;
  return [
    `*${words.byModel}*`,
    paragraph(prose(summary)),
    list(key_findings.map(prose)),
    recommendations.length > 0 ? words.recommendations : "",
    list(recommendations.map(prose)),
    faults.length > 0 ? `*${words.dropped(faults.length)}*` : "",
  ].filter(Boolean);
}
