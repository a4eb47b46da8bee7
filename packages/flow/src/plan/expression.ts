import { pick } from "../machine/values.js";
import { checkNumber } from "./check-literals.js";
import type { Report } from "./diagnostics.js";
import { didYouMean } from "./spelling.js";
import type { Expression, Position, Reference } from "./types.js";
import type { Leaf, Tree } from "./yaml-tree.js";

/** What a `${…}` may mean where it stands. */
export interface Site {
  report: Report;
  /** The step that it is in, if any. */
  step?: string | undefined;
  /** That step's inputs, once they are read. */
  inputs?: ReadonlyMap<string, Expression> | undefined;
  /** The names of its outputs. */
  outputs?: string[];
  /** Whether the step has run, so that `${output.k}` is a value and not a destination. */
  finished?: boolean;
  /** Whether it is inside a for_each. */
  inItem?: boolean;
  /** Whether a number is passed on as it was written, as it is to a script. */
  keepsText?: boolean;
  /** Every step id of the flow. A step may be named `run` or `item`. */
  stepIds: ReadonlySet<string>;
  /** Told of each reference, to be checked once the whole flow is known. */
  use(reference: Reference, at: Position): void;
}

const nothing: Expression = { kind: "literal", value: null };
const forms =
  "Write ${user.request}, ${user.input.FIELD}, ${input.NAME}, ${output.NAME} or ${STEP.output.NAME}; $${ is a plain ${.";
const placeholders = { "{run_id}": "run_id", "{index}": "position", "{visit}": "visit" } as const;

/** A YAML value with references anywhere in it. */
export function readExpression(tree: Tree, site: Site): Expression {
  if (tree.kind === "list") return { kind: "list", items: tree.items.map((item) => readExpression(item, site)) };
  if (tree.kind === "map")
    return { kind: "object", fields: tree.entries.map(({ key, value }) => [key, readExpression(value, site)]) };
  if (!site.keepsText) checkNumber(tree, site.report);
  return typeof tree.value === "string"
    ? readText(tree, site)
    : { kind: "literal", value: tree.value, text: tree.text };
}

/** Text with references in it. A reference that stands alone keeps its type. */
export function readText({ text, at, style }: Leaf, site: Site): Expression {
  if (style !== "text") checkLookalikes(text, at, site);
  const parts: Expression[] = [];
  const isPath = text.includes("{run_id}");
  for (const [token] of text.matchAll(/\$\$\{|\$\{[^}]*\}?|\{(?:run_id|index|visit)\}|[^${]+|./gs)) {
    if (token.startsWith("${")) parts.push(readReference(token, at, site));
    else if (isPath && Object.hasOwn(placeholders, token)) {
      parts.push({
        kind: "reference",
        text: token,
        fields: [],
        source: placeholders[token as keyof typeof placeholders],
      });
    } else addText(parts, token === "$${" ? "${" : token);
  }
  return parts.length > 1 ? { kind: "text", parts } : (parts[0] ?? { kind: "literal", value: "" });
}

/** A reference as other templates write one: `{{item}}`, `{item}` or `$item`. */
const lookalike =
  /(?<![${])\{\{? *([\p{L}\p{N}_.[\]-]+) *\}\}?|(?<!\$)\$([\p{L}_][\p{L}\p{N}_-]*(?:\.[\p{L}\p{N}_-]+)*)/gu;

/** Such text would reach the step as it is. It is refused only where the real form would have a value. */
function checkLookalikes(text: string, at: Position, site: Site): void {
  for (const [written, braced, bare] of text.matchAll(lookalike)) {
    const path = braced ?? bare ?? "";
    const names = path.split(/[.[]/);
    const [first, second = ""] = names;
    const wouldResolve =
      isStepReference(names, site) ||
      (site.inItem && (first === "item" || (path === "index" && !text.includes("{run_id}")))) ||
      (first === "user" && (second === "input" || second === "request")) ||
      (first === "input" && site.inputs?.has(second)) ||
      (first === "output" && site.outputs?.includes(second));
    if (!wouldResolve) continue;
    const hint = `Write \${${path}}. If it is meant as text, put !!str before the value.`;
    site.report.error("bad-reference", at, `${written.slice(0, 80)} is not a reference`, hint);
  }
}

function addText(parts: Expression[], text: string): void {
  const last = parts.at(-1);
  if (last?.kind === "literal" && typeof last.value === "string")
    parts[parts.length - 1] = { kind: "literal", value: last.value + text };
  else parts.push({ kind: "literal", value: text });
}

/** One `${…}`. */
export function readReference(text: string, at: Position, site: Site): Expression {
  const names = text
    .slice(2, -1)
    .trim()
    .replace(/\[(\d+)\]/g, ".$1")
    .split(".");
  const wellFormed = text.endsWith("}") && names.every((name) => name !== "");
  if (wellFormed && names[0] === "input" && !isStepReference(names, site))
    return ownInput(text, names.slice(1), at, site);
  const reference = wellFormed ? referenceTo(text, names, site) : undefined;
  if (reference) site.use(reference, at);
  else site.report.error("bad-reference", at, `${text.slice(0, 80)} is not a reference`, forms);
  return reference ?? nothing;
}

function isStepReference([first = "", second, third]: string[], { stepIds }: Site): boolean {
  return stepIds.has(first) && (second === "error" || (second === "output" && third !== undefined));
}

function referenceTo(text: string, names: string[], site: Site): Reference | undefined {
  const [first = "", second, third] = names;
  const base = (skip: number) => ({ kind: "reference" as const, text, fields: names.slice(skip) });
  if (!isStepReference(names, site)) {
    if (first === "user" && (second === "input" || (second === "request" && !third)))
      return { ...base(2), source: second };
    if (first === "item" || ((first === "index" || first === "visit") && !second)) return { ...base(1), source: first };
    if (first === "run" && !third && (second === "id" || second === "language"))
      return { ...base(2), source: second === "id" ? "run_id" : second };
    if (first === "run_id" && !second) return { ...base(1), source: first };
    if (first === "env" && second && !third) return { ...base(2), source: first, name: second };
    if (first === "output" && second && site.step !== undefined) {
      if (site.finished) return { ...base(2), source: "output", step: site.step, name: second };
      return third ? undefined : { ...base(2), source: "destination", name: second };
    }
  }
  if (second === "error") return { ...base(2), source: "error", step: first };
  return second === "output" && third ? { ...base(3), source: "output", step: first, name: third } : undefined;
}

/** `${input.k…}` is that input's own expression, narrowed to the fields. */
function ownInput(text: string, [name = "", ...fields]: string[], at: Position, site: Site): Expression {
  const input = site.inputs?.get(name);
  const narrowed = input && narrow(input, fields, text);
  if (narrowed?.kind === "reference" && narrowed !== input) site.use(narrowed, at);
  if (narrowed) return narrowed;
  const hint = site.inputs?.size ? didYouMean(name, site.inputs.keys()) : "A run's own inputs are ${user.input.FIELD}.";
  site.report.error("unresolvable-reference", at, `${text} is not among the step's inputs`, hint);
  return nothing;
}

function narrow(expression: Expression, fields: string[], text: string): Expression | undefined {
  const [field, ...rest] = fields;
  if (field === undefined) return expression;
  if (expression.kind === "reference") return { ...expression, text, fields: [...expression.fields, ...fields] };
  if (expression.kind === "literal") {
    const value = pick(expression.value, fields);
    return value === undefined ? undefined : { kind: "literal", value };
  }
  const inner =
    expression.kind === "object"
      ? expression.fields.find(([key]) => key === field)?.[1]
      : expression.kind === "list"
        ? expression.items[Number(field)]
        : undefined;
  return inner && narrow(inner, rest, text);
}
