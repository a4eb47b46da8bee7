import type { ColumnProfile, Group, Profile } from "../profile/types.js";
import { excerpt } from "../table/rows.js";

const limits = { columns: 30, findings: 20, groups: 12, measures: 3, values: 3 };

const round = (value: number) => Number(Math.abs(value) >= 1 ? value.toFixed(2) : value.toPrecision(3));
const percent = (part: number, whole: number) => round((part / whole) * 100);

function digestColumn({ name, type, unit, distinct, top, dates, numbers, identifier }: ColumnProfile) {
  const spread =
    numbers && !identifier ? (["min", "median", "mean", "max"] as const).map((key) => [key, round(numbers[key])]) : [];
  const common = top?.filter(({ count }) => count > 1).slice(0, limits.values) ?? [];
  return {
    name,
    type,
    distinct,
    ...(unit && { unit }),
    ...dates,
    ...Object.fromEntries(spread),
    ...(common.length > 0 && { top: common.map(({ value, count }) => ({ value: excerpt(value, 60), count })) }),
  };
}

function digestGroup({ value, kind, measures, ...tally }: Group, profile: Profile) {
  const sums = measures.slice(0, limits.measures).map(({ sum, mean }, index) => ({
    column: profile.grouping?.measures[index],
    sum: round(sum),
    mean: mean === null ? null : round(mean),
  }));
  return {
    value: value === null ? `(${kind})` : excerpt(value, 60),
    ...tally,
    percent_of_rows: percent(tally.rows, profile.rows),
    missing_percent: percent(tally.missing_cells, tally.rows * profile.columns.length),
    measures: sums,
  };
}

/**
 * What a model is shown: a few kilobytes however large the table, with the shares already worked out so that it has no
 * arithmetic to get wrong. The only cells in it are frequent values, group names and examples of faults.
 */
export function digest(profile: Profile) {
  const { source, rows, columns, findings, grouping, filter } = profile;
  const cells = rows * columns.length;
  return {
    file: source.name,
    rows_in_file: source.rows,
    filter,
    rows,
    column_count: columns.length,
    complete_rows: profile.complete_rows,
    complete_percent: percent(profile.complete_rows, rows),
    duplicate_rows: profile.duplicate_rows,
    missing_cells: profile.missing_cells,
    missing_percent: percent(profile.missing_cells, cells),
    invalid_cells: profile.invalid_cells,
    invalid_percent: percent(profile.invalid_cells, cells),
    finding_count: findings.length,
    findings: findings.slice(0, limits.findings).map(({ kind, severity, column, count, examples }) => ({
      kind,
      severity,
      column,
      rows: count,
      percent_of_rows: percent(count, rows),
      examples: examples
        .slice(0, limits.values)
        .flatMap(({ value }) => (value === undefined ? [] : excerpt(value, 60))),
    })),
    columns: columns.slice(0, limits.columns).map(digestColumn),
    grouping: grouping && {
      column: grouping.column,
      group_count: grouping.count,
      largest: grouping.groups.slice(0, limits.groups).map((group) => digestGroup(group, profile)),
    },
  };
}
