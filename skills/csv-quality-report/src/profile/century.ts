import type { DateReadings, Day } from "../values/dates.js";
import { Occurrences } from "./occurrences.js";

const pastName = /birth|\bborn\b|(?<![a-z])d\.?o\.?b(?![a-z])|geburt|naissance|nacimiento|出生|生日/i;
const futureName = /expir|matur|(?<![a-z])(?:due|until|ends?)(?![a-z])|到期|有效期|截止/i;

/** Weighs the dates of a column that have two-digit years. */
export class ShortYears {
  readonly all = new Occurrences(5);
  /** Those that could as well be plans as history. */
  readonly contested = new Occurrences(5);
  private readonly now = new Date();
  private readonly year = this.now.getFullYear();
  /** The numbers that are written first and last. */
  private readonly firsts = new Set<number>();
  private readonly lasts = new Set<number>();

  /** Hears one date. */
  add({ dmy, mdy }: DateReadings, text: string, row: number): void {
    const year = Math.floor((dmy || mdy) / 10_000);
    this.all.add(row, text);
    if (year > this.year + 1 && year <= this.year + 40) this.contested.add(row, text);
    this.firsts.add(dmy % 100);
    this.lasts.add(year % 100);
  }

  /** Whether the dates look like `25/01/31` with the year first: recent years in front, and scattered days behind. */
  get yearFirst(): boolean {
    const recent = (first: number) => first + 2000 > this.year - 8 && first + 2000 <= this.year + 1;
    const spread = Math.max(...this.lasts) - Math.min(...this.lasts);
    return spread > 7 && [...this.firsts].every(recent) && [...this.lasts].every((last) => last >= 1 && last <= 31);
  }

  /** The last day that a date can mean in the column called `name`, and whether the name settles it. */
  latest(name: string): { latest: Day; settled: boolean } {
    const { now, year } = this;
    if (pastName.test(name))
      return { latest: year * 10_000 + (now.getMonth() + 1) * 100 + now.getDate(), settled: true };
    const settled = futureName.test(name);
    return { latest: (year + (settled ? 50 : 10)) * 10_000 + 1231, settled };
  }
}
