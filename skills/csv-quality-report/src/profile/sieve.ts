import { type Layout, type SkippedRow, skippedRow } from "../table/layout.js";
import { parseNumber } from "../values/numbers.js";
import { Occurrences } from "./occurrences.js";
import type { ColumnSurvey } from "./survey.js";
import { findLabel, Totals } from "./totals.js";

interface Held {
  cells: string[];
  row: number;
}

const maxNotes = 30;
const maxListed = 1000;
const noteOpening =
  /^\s*(?:(?:report )?(?:exported|generated|printed|downloaded|prepared)(?: on| by| at| from|:)|(?:data )?(?:sources?|notes?) ?:|(?:closing|ending) balance|end of report|page \d+ of|(?:\(|total:? )\d+ (?:rows?|records?)\b|共 ?\d+ ?[条行]|©|(?:备?注|说明|(?:数据)?来源)[:：]|导出(?:时间|日期|人)|制表|期末余额)/i;

/** Database clients and text reports draw a line under the header, or over the total. */
function isRule(cells: string[]): boolean {
  const start = cells[0]?.charAt(1);
  return (start === "-" || start === "=") && cells.length > 1 && cells.every((cell) => /^[-= ]+$/.test(cell));
}

/** Passes a table's records to its columns' surveys, and keeps back its totals and the notes below it. */
export class Sieve {
  /** How many records there are. */
  rows = 0;
  /** The numbers of the rows that were kept back. `listed` describes the first of them. */
  readonly omitted = new Set<number>();
  readonly listed: SkippedRow[] = [];
  /** Records that may be totals. */
  readonly doubtful = new Occurrences(maxListed);
  private readonly totals: Totals;
  /** A first row that may be the total of those below it. */
  private top: Held | undefined;
  /** The latest row that cannot be a note, and those since that could be. Only the end of the file tells. */
  private last: Held | undefined;
  private readonly notes: Held[] = [];

  constructor(
    private readonly surveys: ColumnSurvey[],
    private readonly layout: Layout,
  ) {
    this.totals = new Totals(
      surveys.map(({ sum }) => sum),
      (column) => this.rows > 0 && surveys[column]?.present === this.rows,
    );
  }

  /** Takes the next row. */
  add(cells: string[], row: number): void {
    const held = { cells, row };
    if (cells.length === 1 && cells[0] === "```") this.omit(held, "fence");
    else if (isRule(cells)) this.omit(held, "rule");
    else if (!this.last && !this.top && this.rows === 0 && findLabel(cells)) this.top = held;
    else if (this.last && this.notes.length < maxNotes && this.couldBeNote(cells)) this.notes.push(held);
    else {
      if (this.last) this.judge(this.last, false);
      if (this.notes.length > 0) for (const note of this.notes.splice(0)) this.judge(note, false);
      this.last = held;
    }
  }

  /** Settles the rows that were waiting for the end of the file. */
  finish(): void {
    if (this.last) this.judge(this.last, true);
    // One line that is plainly a note vouches for the others in its block.
    const lastPlain = this.notes.findLastIndex(({ cells: [text = ""] }) => noteOpening.test(text));
    let above = this.last?.row ?? 0;
    for (const [index, held] of this.notes.entries()) {
      const [text = ""] = held.cells;
      const apart = held.row > above + 1 && (index < lastPlain || text.split(" ", 4).length > 3 || /[。：]/.test(text));
      if (this.omitted.has(above) || apart || noteOpening.test(text)) this.omit(held, "note");
      else this.judge(held, false);
      above = held.row;
    }
    if (this.top) this.judge(this.top, true);
  }

  private couldBeNote(cells: string[]): boolean {
    const width = this.surveys.length;
    let filled = 0;
    for (const cell of cells) if (cell !== "" && ++filled > 2) return false;
    const [first = ""] = cells;
    if (first === "" || width === 1) return false;
    if (filled === 1) return !parseNumber(first.trim());
    return noteOpening.test(first) && (width > 2 || !/[:：]\s*\S/.test(first));
  }

  private judge(held: Held, edge: boolean): void {
    const { cells, row } = held;
    const verdict = this.totals.judge(cells, edge && this.rows > 0);
    if (verdict === "totals" || verdict === "unmatched_totals") {
      this.omit(held, verdict);
      return;
    }
    if (verdict === "doubtful") this.doubtful.add(row, cells.join(this.layout.delimiter));
    this.rows++;
    const { surveys } = this;
    for (let index = 0; index < surveys.length; index++) surveys[index]?.add(cells[index] ?? "", row);
  }

  private omit({ cells, row }: Held, reason: SkippedRow["reason"]): void {
    this.omitted.add(row);
    if (this.listed.length < maxListed) this.listed.push(skippedRow(row, cells, reason));
  }
}
