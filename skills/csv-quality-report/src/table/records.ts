import { isBlank } from "../values/text.js";
import type { Layout } from "./layout.js";
import { type RowVisitor, readRows, type Source } from "./rows.js";

/** The rows below the header that hold nothing of their own. */
export interface Leftovers {
  emptyRows: number;
  /** Where the header comes again, as in files that were joined. */
  repeatedHeaders: number;
}

/** Streams the table's rows to `visit`: all but the header, empty rows and those whose numbers are in `omitted`. */
export async function readRecords(
  { source, layout, omitted }: { source: Source; layout: Layout; omitted?: Set<number> },
  visit: RowVisitor,
): Promise<Leftovers> {
  const { header, firstRow, headerRow } = layout;
  const leftovers: Leftovers = { emptyRows: 0, repeatedHeaders: 0 };
  const isHeader = (cells: string[]) =>
    headerRow > 0 && header.length > 1 && header.every((name, index) => cells[index]?.trim() === name);
  // Empty rows at the end of the file are not worth a mention.
  let emptySinceLast = 0;
  await readRows(source, layout.delimiter, (cells, row) => {
    if (row < firstRow || omitted?.has(row)) return;
    if (isBlank(cells)) emptySinceLast++;
    else if (isHeader(cells)) leftovers.repeatedHeaders++;
    else {
      leftovers.emptyRows += emptySinceLast;
      emptySinceLast = 0;
      return visit(cells, row);
    }
  });
  return leftovers;
}
