import type { ColumnProfile, Example, Finding, Grouping, Profile } from "../profile/types.js";
import { excerpt } from "../table/rows.js";
import type { Words } from "./en.js";
import { figure, portion, sparkline } from "./figures.js";
import { list, literal, table } from "./markdown.js";

/** How much of each table a report shows. The files beside it have the rest. */
const shown = { findings: 50, examples: 3, columns: 200, groups: 30, measures: 3, values: 3, skipped: 20 };

const short = (text: string) => literal(excerpt(text, 60));
const quoted = (text: string) => `“${short(text)}”`;

function overflow(count: number, file: string, words: Words): string[] {
  return count > 0 ? [words.more(count, file)] : [];
}

function example({ row, value, repeats, usual }: Example, kind: Finding["kind"], words: Words): string {
  const cell = value === undefined ? "" : kind === "outliers" ? figure(Number(value)) : quoted(value);
  return words.row(row, cell) + (repeats ? words.repeats(repeats) : "") + (usual ? words.usual(quoted(usual)) : "");
}

/** What is wrong, where, and what to do about each kind. */
export function findingsSection({ findings, rows }: Profile, words: Words): string[] {
  if (findings.length === 0) return [];
  const lines = findings.slice(0, shown.findings).map(({ severity, column, kind, count, examples }) => {
    const places = examples.slice(0, shown.examples).map((place) => example(place, kind, words));
    return [
      words.severities[severity],
      short(column ?? ""),
      words.findings[kind][0],
      portion(count, rows),
      places.join(words.semicolon),
    ];
  });
  const advice = [...new Set(findings.map(({ kind }) => words.findings[kind]))];
  return [
    `## ${words.findingsTitle}`,
    table(words.findingsHead, lines),
    ...overflow(findings.length - shown.findings, "issues.csv", words),
    `### ${words.adviceTitle}`,
    list(advice.map(([what, remedy]) => `**${what}** — ${remedy}`)),
  ];
}

/** Years and ids read wrongly with thousands separators. */
function numberFormat({ type, identifier, numbers }: ColumnProfile): (value: number) => string {
  const years = type === "integer" && numbers && numbers.min >= 1000 && numbers.max < 2200;
  return identifier || years ? (value) => figure(value).replaceAll(",", "") : figure;
}

function values(column: ColumnProfile, words: Words): string {
  const { numbers, dates, top = [] } = column;
  const format = numberFormat(column);
  if (numbers) return words.range(format(numbers.min), format(numbers.max));
  if (dates) return words.range(dates.min, dates.max);
  if (top[0]?.count === 1 && top.length > shown.values) return words.allDifferent(short(top[0].value));
  return top
    .slice(0, shown.values)
    .map(({ value, count }) => `${short(value)} (${figure(count)})`)
    .join(words.comma);
}

/** Each column's type and counts. */
export function columnsSection({ columns, rows }: Profile, words: Words): string[] {
  const lines = columns
    .slice(0, shown.columns)
    .map((column) => [
      short(column.name),
      words.types[column.type] + (column.unit ? ` (${literal(column.unit)})` : ""),
      portion(column.missing, rows),
      portion(column.invalid, rows),
      figure(column.distinct),
      values(column, words),
    ]);
  const rest = overflow(columns.length - shown.columns, "profile.json", words);
  return [`## ${words.columnsTitle}`, table(words.columnsHead, lines), ...rest];
}

/** The spread of each column that measures something. */
export function numbersSection({ columns }: Profile, words: Words): string[] {
  const lines = columns.slice(0, shown.columns).flatMap((column) => {
    if (!column.numbers || column.identifier) return [];
    const { min, q1, median, q3, max, mean, sd, zeros, negatives, histogram } = column.numbers;
    const spread = [min, q1, median, q3, max, mean].map(numberFormat(column));
    const counts = [sd, zeros, negatives].map(optional);
    return [[short(column.name), ...spread, ...counts, min < max ? sparkline(histogram) : ""]];
  });
  return lines.length > 0 ? [`## ${words.numbersTitle}`, table(words.numbersHead, lines)] : [];
}

function optional(value: number | null): string {
  return value === null ? "" : figure(value);
}

/** The largest groups, and those of the rows that have no value. */
export function groupsSection({ column, count, measures, groups }: Grouping, profile: Profile, words: Words): string[] {
  const named = groups.filter(({ kind }) => kind === "value");
  const unnamed = groups.filter(({ kind }) => kind === "missing" || kind === "invalid");
  const lines = [...named.slice(0, shown.groups), ...unnamed].map((group) => [
    group.kind === "value" ? short(group.value ?? "") : words.groupKinds[group.kind],
    portion(group.rows, profile.rows),
    portion(group.duplicate_rows, group.rows),
    portion(group.missing_cells, group.rows * profile.columns.length),
    portion(group.invalid_cells, group.rows * profile.columns.length),
    ...group.measures
      .slice(0, shown.measures)
      .flatMap(({ sum, mean }) => [mean === null ? null : sum, mean].map(optional)),
  ]);
  const sums = measures.slice(0, shown.measures).flatMap((name) => words.measureHead(short(name)));
  return [
    `## ${words.groupsTitle(short(column))}`,
    // The space keeps a colon that ends the name from being taken for alignment.
    table([short(column).replace(/:$/, ": "), ...words.groupsHead, ...sums], lines),
    ...(count > shown.groups ? [words.groupsShown(shown.groups, count, named.length)] : []),
  ];
}

/** Every choice that was made in reading the file, so that a wrong one can be seen. */
export function readingSection({ reading }: Profile, words: Words): string[] {
  const { encoding, delimiter, header_row, skipped_rows, empty_rows, repeated_headers } = reading;
  const unlisted = Math.max(0, skipped_rows.length - shown.skipped) + reading.unlisted_rows;
  const conventions = (["decimal_comma", "day_first", "month_first"] as const).filter((key) => reading[key].length > 0);
  const notes = [
    words.layout(encoding.toUpperCase(), words.delimiters[delimiter] ?? quoted(delimiter), header_row),
    ...skipped_rows
      .slice(0, shown.skipped)
      .map(({ row, reason, text }) => words.skipped(row, words.reasons[reason], quoted(text))),
    ...(unlisted > 0 ? [words.moreSkipped(unlisted)] : []),
    ...(empty_rows > 0 ? [words.emptyRows(empty_rows)] : []),
    ...(repeated_headers > 0 ? [words.repeatedHeaders(repeated_headers)] : []),
    ...conventions.map((key) => words[key](reading[key].map(short).join(words.comma))),
    ...reading.two_digit_years.map(({ column, latest }) => words.century(short(column), latest)),
  ];
  return [`## ${words.readingTitle}`, list([...notes, ...words.definitions])];
}
