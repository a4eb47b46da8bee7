import { parseNumber } from "../values/numbers.js";
import { clean, isBlank } from "../values/text.js";
import { type Layout, type SkippedRow, skippedRow } from "./layout.js";
import { type RowVisitor, readRows, type Source } from "./rows.js";

/** The rows below the header that are not records. */
export interface Leftovers {
  emptyRows: number;
  /** Where the header comes again, as in files that were joined. */
  repeatedHeaders: number;
  footer: SkippedRow[];
}

const totalLabel = /^(?:(?:grand )?totals?|sum|summe|gesamt|合计|总计|總計|合計)\s*[:：]?$/i;

/** Streams the table's records to `visit`: every row but the header, empty rows and a closing row of totals. */
export async function readRecords(source: Source, layout: Layout, visit: RowVisitor): Promise<Leftovers> {
  const { header, firstRow, headerRow } = layout;
  const leftovers: Leftovers = { emptyRows: 0, repeatedHeaders: 0, footer: [] };
  const isHeader = (cells: string[]) =>
    headerRow > 0 && header.length > 1 && header.every((name, index) => cells[index]?.trim() === name);
  // Each record waits for the next, since only the last can be a footer.
  let last: string[] | undefined;
  let lastRow = 0;
  let emptySinceLast = 0;
  let totalsAreData = false;
  await readRows(source, layout.delimiter, (cells, row) => {
    if (row < firstRow) return;
    if (isBlank(cells)) emptySinceLast++;
    else if (isHeader(cells)) leftovers.repeatedHeaders++;
    else if (cells.length === 1 && cells[0] === "```") leftovers.footer.push(skippedRow(row, cells, "fence"));
    else {
      if (last && visit(last, lastRow) === false) {
        last = undefined;
        return false;
      }
      totalsAreData ||= last !== undefined && totalLabel.test(last[0] ?? "");
      leftovers.emptyRows += emptySinceLast;
      emptySinceLast = 0;
      last = cells;
      lastRow = row;
    }
  });
  if (!last) return leftovers;
  if (!totalsAreData && lastRow > firstRow && isTotals(last))
    leftovers.footer.unshift(skippedRow(lastRow, last, "totals"));
  else visit(last, lastRow);
  return leftovers;
}

function isTotals(cells: string[]): boolean {
  const [label = "", ...sums] = cells.map(clean).filter(Boolean);
  return totalLabel.test(label) && sums.length > 0 && sums.every((cell) => parseNumber(cell));
}
