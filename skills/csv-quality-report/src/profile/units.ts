import { excerpt } from "../table/rows.js";
import { isCurrency, type NumberReadings } from "../values/numbers.js";
import type { Example } from "./types.js";

/** How to read the signs and words beside a column's numbers. */
export interface Units {
  /** What the statistics are in. */
  unit: string;
  /** Each written unit that counts, and what its numbers are multiplied by. */
  factors: Map<string, number>;
}

/** A column with more endings than this holds codes, such as `12abc`. */
const maxUnits = 100;
const scales = new Map(Object.entries({ k: 1e3, 万: 1e4, m: 1e6, mn: 1e6, 亿: 1e8, b: 1e9, bn: 1e9, t: 1e12 }));
/** `m` is also metres, `B` bytes and `t` tonnes, so those are scales only in sums of money. */
const plainScale = /^(?:[kK万M亿]|[mb]n)$/;
/** Letters that measure, as those of `4B` or `2nd` do not. */
const measure = /^(?:%|°.*|[kmc]?[gml]|[kmgt]i?b|k|万|亿|lbs?|oz|mi|ft|in|m?s|sec|min|h|hrs?|cr|dr)$/i;

/** `$K` is a thousand of `$`. */
function splitScale(written: string): { base: string; factor: number } {
  const [, before = "", word = "", after = ""] = /^(.*?)([mb]n|[kmbt万亿])(元?)$/i.exec(written) ?? [];
  const base = before + after;
  const scaled = base === "" ? plainScale.test(word) : isCurrency(base);
  return scaled ? { base, factor: scales.get(word.toLowerCase()) ?? 1 } : { base: written, factor: 1 };
}

/** Counts the units that a column's numbers are written in. */
export class UnitSurvey {
  private readonly written = new Map<string, { count: number; example: Example }>();
  private bare = 0;
  /** A bare zero is the same in any unit. */
  private bareZeros = 0;
  private least = Number.POSITIVE_INFINITY;
  private greatest = 0;

  /** Hears one number. */
  add({ point, comma, unit }: NumberReadings, text: string, row: number): void {
    const size = Math.abs(Number.isNaN(point) ? comma : point);
    if (size > this.greatest) this.greatest = size;
    if (size < this.least && size > 0) this.least = size;
    if (unit === "") {
      if (size === 0) this.bareZeros++;
      else this.bare++;
      return;
    }
    const seen = this.written.get(unit);
    if (seen) seen.count++;
    else if (this.written.size < maxUnits) this.written.set(unit, { count: 1, example: { row, value: excerpt(text) } });
  }

  /** The unit that the most numbers share, and how many can be read in it. */
  conclude(): Units & { count: number } {
    const forms = [...this.written].map(([written, { count }]) => ({ written, count, ...splitScale(written) }));
    if (this.bare > 0 || forms.length === 0) forms.unshift({ written: "", count: this.bare, base: "", factor: 1 });
    // `280` among `300K` and `310K` has more likely lost its letter than it is a thousand times smaller.
    const lostLetter = forms.length === 2 && this.bare > 0 && this.greatest < this.least * 10;
    if (forms.length === 1 || lostLetter) {
      for (const form of forms) Object.assign(form, { base: form.written, factor: 1 });
    }
    // Spreadsheets often show the currency on only some rows.
    const members = (unit: string) => forms.filter(({ base }) => base === unit || (base === "" && isCurrency(unit)));
    const choices = [...new Set(forms.map(({ base }) => base))].map((unit) => ({
      unit,
      factors: new Map(members(unit).map(({ written, factor }) => [written, factor])),
      count: members(unit).reduce((sum, { count }) => sum + count, this.bareZeros),
    }));
    return choices.reduce((best, choice) => (choice.count > best.count ? choice : best));
  }

  /** A number in each unit, if they are units of measure. */
  examples(): Example[] {
    const measures = [...this.written.keys()].some((unit) => measure.test(unit) || isCurrency(splitScale(unit).base));
    return measures ? [...this.written.values()].map(({ example }) => example) : [];
  }
}
