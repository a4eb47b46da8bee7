import type { Finding, Grouping } from "../profile/types.js";
import type { CsvRow } from "../table/write.js";

/** The rows of issues.csv: one for each example, or one for a finding that is about a whole column. */
export function* issueRows(findings: Finding[]): Generator<CsvRow> {
  yield ["severity", "finding", "column", "rows_affected", "row", "value", "repeats_row", "usual_spelling"];
  for (const { severity, kind, column, count, examples } of findings) {
    if (examples.length === 0) yield [severity, kind, column, count, null, null, null, null];
    for (const { row, value = null, repeats = null, usual = null } of examples) {
      yield [severity, kind, column, count, row, kind === "outliers" ? Number(value) : value, repeats, usual];
    }
  }
}

/** The rows of groups.csv. */
export function* groupRows({ column, measures, groups }: Grouping): Generator<CsvRow> {
  const counts = ["rows", "duplicate_rows", "missing_cells", "invalid_cells"] as const;
  yield [column, "group_kind", ...counts, ...measures.flatMap((name) => [`sum of ${name}`, `mean of ${name}`])];
  for (const group of groups) {
    const sums = group.measures.flatMap(({ sum, mean }) => [mean === null ? null : sum, mean]);
    yield [group.value, group.kind, ...counts.map((count) => group[count]), ...sums];
  }
}
