import Papa from "papaparse";
import { writeText } from "../files.js";

/** A row to write. Only text is guarded against being run, so give numbers as numbers. */
export type CsvRow = (string | number | null)[];

// Papa Parse's own pattern misses a formula that has a line break in it, or spaces before it.
const formula = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;

function* pieces(rows: Iterable<CsvRow>): Generator<string> {
  const format = (batch: CsvRow[]) => `${Papa.unparse(batch, { escapeFormulae: formula, newline: "\n" })}\n`;
  // This mark tells Excel that the file is UTF-8.
  yield "\ufeff";
  let batch: CsvRow[] = [];
  for (const row of rows) {
    if (batch.push(row) < 2000) continue;
    yield format(batch);
    batch = [];
  }
  if (batch.length > 0) yield format(batch);
}

/** Writes rows for a spreadsheet, with `'` before any text that it would run as a formula. Resolves to `path`. */
export async function writeCsv(path: string, rows: Iterable<CsvRow>, signal?: AbortSignal): Promise<string> {
  await writeText(path, pieces(rows), signal);
  return path;
}
