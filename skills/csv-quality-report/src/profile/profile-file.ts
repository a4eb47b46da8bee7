import { basename } from "node:path";
import { breathe } from "../files.js";
import type { LayoutChoices } from "../table/layout.js";
import { openSource } from "../table/source.js";
import { formatDay } from "../values/dates.js";
import { Analysis } from "./analysis.js";
import type { DateChoices } from "./date-range.js";
import type { Findings } from "./findings.js";
import { type Loaded, loadTable } from "./load.js";
import { ColumnStore } from "./store.js";
import type { Conventions } from "./survey.js";
import { type Column, findColumn, surveyTable, type Table } from "./table.js";
import type { ColumnProfile, Profile, Reading } from "./types.js";

/** What to profile, and how. */
interface ProfileOptions extends LayoutChoices, Conventions, DateChoices {
  file: string;
  encoding?: string | undefined;
  group_by?: string | undefined;
}

/** Profiles a CSV file. It throws a `Refusal` if the file, or what is asked of it, cannot be understood. */
export async function profileFile(options: ProfileOptions, signal?: AbortSignal): Promise<Profile> {
  const { file, encoding, group_by } = options;
  const table = await surveyTable(await openSource(file, encoding, signal), options);
  const groupBy = group_by === undefined ? undefined : findColumn(table, group_by, "group_by");
  const store = new ColumnStore(table.columns.length + 2, table.rows);
  try {
    const loaded = await loadTable(table, options, store);
    const analysis = new Analysis(loaded, groupBy);
    if (options.header_row === undefined) doubtHeader(table, loaded, analysis.findings);
    analysis.findings.add("ragged_rows", null, loaded.ragged);
    // A label on every row tells no row from another.
    if (table.doubtful.count < table.rows) analysis.findings.add("possible_totals", null, table.doubtful);
    const duplicates = analysis.duplicateRows();
    const columns: ColumnProfile[] = [];
    for (const column of table.columns) {
      await breathe(signal);
      const reader = loaded.readers[column.index];
      if (reader) columns.push(analysis.describe(column, reader));
    }
    await analysis.labels.fetch(table);
    return {
      source: { name: basename(file), bytes: table.source.bytes, rows: table.rows },
      rows: store.rows,
      missing_cells: columns.reduce((sum, { missing }) => sum + missing, 0),
      invalid_cells: columns.reduce((sum, { invalid }) => sum + invalid, 0),
      duplicate_rows: duplicates,
      complete_rows: analysis.completeRows(),
      columns,
      findings: analysis.findings.sorted(),
      grouping: analysis.grouper?.result() ?? null,
      filter: loaded.filter,
      reading: describeReading(table),
    };
  } finally {
    store.close();
  }
}

/** A title as wide as its table passes for the header. The sign is a first row with words wherever values belong. */
function doubtHeader({ layout, columns }: Table, { readers }: Loaded, findings: Findings): void {
  if (layout.headerRow === 0) findings.add("no_header", null);
  const typed = readers.filter((_, index) => columns[index]?.format.type !== "text");
  const row = layout.firstRow;
  const worded = typed.every(({ faults }) => {
    const first = faults.get("invalid")?.examples[0];
    return first?.row === row && /^[^\d#]+$/.test(first.value ?? "");
  });
  // In a wider table, one bad cell is far likelier than a title.
  const telling = typed.length > 1 || (typed.length === 1 && columns.length <= 2);
  if (worded && telling) findings.add("possible_title", null, { count: 1, examples: [{ row }] });
}

function describeReading({ source, layout, columns, leftovers, omitted, listed }: Table): Reading {
  const names = (test: (format: Column["format"]) => boolean) =>
    columns.filter(({ format, matters }) => matters && test(format)).map(({ name }) => name);
  return {
    encoding: source.encoding,
    delimiter: layout.delimiter.charAt(0),
    header_row: layout.headerRow,
    skipped_rows: [...layout.skipped, ...listed].sort((a, b) => a.row - b.row),
    unlisted_rows: omitted.size - listed.length,
    empty_rows: leftovers.emptyRows,
    repeated_headers: leftovers.repeatedHeaders,
    decimal_comma: names((format) => format.type === "number" && format.decimal === "comma"),
    day_first: names((format) => format.type === "date" && format.order === "dmy"),
    month_first: names((format) => format.type === "date" && format.order === "mdy"),
    two_digit_years: columns.flatMap(({ name, format }) =>
      format.type === "date" && format.latest ? [{ column: name, latest: formatDay(format.latest) }] : [],
    ),
  };
}
