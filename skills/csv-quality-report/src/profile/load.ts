import { Refusal } from "../language.js";
import { readRecords } from "../table/records.js";
import { formatDay } from "../values/dates.js";
import { Fingerprint } from "../values/fingerprint.js";
import { isBlank } from "../values/text.js";
import { ColumnReader, invalidKey } from "./column-reader.js";
import { type DateChoices, dateColumn, dateRange } from "./date-range.js";
import { Occurrences } from "./occurrences.js";
import type { ColumnStore } from "./store.js";
import type { Table } from "./table.js";
import type { Filter } from "./types.js";

/** A table as keys. After the table's own columns the store has each row's fingerprint, then its number. */
export interface Loaded {
  store: ColumnStore;
  readers: ColumnReader[];
  ragged: Occurrences;
  filter: Filter | null;
  /** How many examples of one fault are kept. */
  keep: number;
}

/** Reads the file a second time, now that its formats are known, and stores the rows that pass the date filter. */
export async function loadTable(table: Table, choices: DateChoices, store: ColumnStore): Promise<Loaded> {
  const width = table.columns.length;
  const keep = Math.max(5, Math.min(1000, Math.floor(40_000 / width)));
  const readers = table.columns.map(({ format }) => new ColumnReader(format, keep, table.layout.spaced));
  const dates = dateFilter(table, choices, readers);
  const ragged = new Occurrences(keep);
  const keys = new Float64Array(width + 2);
  const whole = new Fingerprint();

  await readRecords(table, (cells, row) => {
    if (dates && !dates.passes(cells)) return;
    let index = 0;
    for (const reader of readers) {
      const { key, text } = reader.record(cells[index] ?? "", row);
      keys[index++] = key;
      if (key === invalidKey) whole.text(text);
      else whole.number(key);
    }
    const spills = cells.length > width && !isBlank(cells.slice(width));
    if (spills) whole.text(cells.slice(width).join("\0"));
    if (spills || cells.length < width) ragged.add(row, cells.join(table.layout.delimiter));
    keys[width] = whole.take();
    keys[width + 1] = row;
    store.add(keys);
  });
  if (dates && store.rows === 0) throw dates.refusal();
  return { store, readers, ragged, filter: dates?.filter ?? null, keep };
}

function dateFilter(table: Table, choices: DateChoices, readers: ColumnReader[]) {
  const range = dateRange(choices);
  if (!range) return undefined;
  const [start, end] = range;
  const { name, index } = dateColumn(table, choices.date_column);
  const { start_date = null, end_date = null } = choices;
  const filter: Filter = { column: name, start_date, end_date, rows_outside: 0, rows_undated: 0 };
  let first = Number.POSITIVE_INFINITY;
  let last = 0;
  return {
    filter,
    passes(cells: string[]): boolean {
      const day = readers[index]?.read(cells[index] ?? "").day ?? Number.NaN;
      if (day >= start && day <= end) return true;
      if (Number.isNaN(day)) filter.rows_undated++;
      else filter.rows_outside++;
      if (day < first) first = day;
      if (day > last) last = day;
      return false;
    },
    refusal(): Refusal {
      const span = last === 0 ? "-" : `${formatDay(first)} – ${formatDay(last)}`;
      return new Refusal("NO_ROWS", {
        en: `No row is in the date range. The dates in ${JSON.stringify(name)} span ${span}.`,
        zh: `日期范围内没有任何行。${JSON.stringify(name)} 列的日期跨度为 ${span}。`,
      });
    },
  };
}
