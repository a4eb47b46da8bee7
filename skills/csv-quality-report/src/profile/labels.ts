import { readRecords } from "../table/records.js";
import { excerpt } from "../table/rows.js";
import { dayOf, formatDay, parseDate } from "../values/dates.js";
import { clean } from "../values/text.js";
import type { Column, Table } from "./table.js";

/** Fetches the few cells that a profile quotes. Keys are all that is kept of the rest. */
export class Labels {
  private readonly wanted = new Map<number, { column: Column; target: { value?: string | null } }[]>();

  /** Has `fetch` set `target.value` to the cell at this place. */
  want<Target extends { value?: string | null }>(target: Target, row: number, column: Column): Target {
    const inRow = this.wanted.get(row) ?? [];
    inRow.push({ column, target });
    this.wanted.set(row, inRow);
    return target;
  }

  /** Reads the file as far as the last cell that is wanted, which is seldom far. */
  async fetch(table: Table): Promise<void> {
    if (this.wanted.size === 0) return;
    await readRecords(table, (cells, row) => {
      for (const { column, target } of this.wanted.get(row) ?? []) {
        target.value = label(clean(cells[column.index] ?? ""), column);
      }
      this.wanted.delete(row);
      return this.wanted.size > 0;
    });
  }
}

function label(text: string, { format }: Column): string {
  if (format.type === "boolean") return text.toLowerCase();
  const date = format.type === "date" && parseDate(text);
  return excerpt(date ? `${formatDay(dayOf(date, format))} ${date.time}`.trim() : text);
}
