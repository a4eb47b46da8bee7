import { excerpt } from "../table/rows.js";
import { parseDate } from "../values/dates.js";
import { isCode, parseNumber } from "../values/numbers.js";
import { clean, isPlaceholder, parseBoolean } from "../values/text.js";
import type { Example, FindingKind } from "./types.js";

/** How to read a column's cells. */
export type Format =
  | { type: "number"; decimal: "point" | "comma"; unit: string }
  | { type: "date"; order: "dmy" | "mdy" }
  | { type: "boolean" | "text" };

/** A column's format, and any doubt about it. */
export interface Decision {
  format: Format;
  /** Whether some value would have been read differently with the other decimal mark or date order. */
  matters?: boolean;
  doubt?: { kind: FindingKind; count: number; example: Example };
}

/** What the caller knows of the file's conventions. */
export interface Conventions {
  decimal?: "point" | "comma" | undefined;
  date_order?: "dmy" | "mdy" | undefined;
}

/** Weighs two ways to read a column, by the values that only one of them can read. */
class Ballot<Side extends string> {
  readable = 0;
  ambiguous = 0;
  example: Example | undefined;
  private forFirst = 0;
  private forSecond = 0;

  constructor(private readonly sides: [Side, Side]) {}

  add(first: number, second: number, text: string, row: number): void {
    this.readable++;
    if (Number.isNaN(second)) this.forFirst++;
    else if (Number.isNaN(first)) this.forSecond++;
    else if (first !== second) {
      this.ambiguous++;
      this.example ??= { row, value: excerpt(text) };
    }
  }

  get winner(): Side | undefined {
    if (this.forFirst + this.forSecond === 0) return undefined;
    return this.sides[this.forFirst >= this.forSecond ? 0 : 1];
  }

  doubt(kind: FindingKind): Decision["doubt"] {
    return this.example && { kind, count: this.ambiguous, example: this.example };
  }
}

/** Counts what a column's cells could be. The whole column is heard, so the order of the rows cannot sway it. */
export class ColumnSurvey {
  readonly numbers = new Ballot(["point", "comma"]);
  readonly dates = new Ballot(["dmy", "mdy"]);
  private present = 0;
  private booleans = 0;
  private codes = 0;
  private fractions = 0;
  private readonly units = new Map<string, number>();

  /** Hears one cell. */
  add(cell: string, row: number): void {
    const text = clean(cell);
    if (text === "") return;
    if (this.addNumber(text, row) || this.addDate(text, row)) this.present++;
    else if (!isPlaceholder(text)) {
      this.present++;
      if (parseBoolean(text) !== undefined) this.booleans++;
    }
  }

  private addDate(text: string, row: number): boolean {
    const date = parseDate(text);
    if (date) this.dates.add(date.dmy, date.mdy, text, row);
    return date !== undefined;
  }

  private addNumber(text: string, row: number): boolean {
    const number = parseNumber(text);
    if (!number) return false;
    this.numbers.add(number.point, number.comma, text, row);
    if (number.point !== number.comma) this.fractions++;
    else if (isCode(text)) this.codes++;
    if (number.unit) this.units.set(number.unit, (this.units.get(number.unit) ?? 0) + 1);
    return true;
  }

  /** The type that most cells have. Numbers count if they are bare or carry the column's one unit. */
  conclude(): { type: Format["type"]; unit: string } {
    const most = (count: number) => count * 2 > this.present;
    const units = [...this.units].sort((a, b) => b[1] - a[1]);
    const [unit, carried] = units.find(([name, count]) => most(count) || /^[$€£¥₹₩₽元]$/.test(name)) ?? ["", 0];
    const bare = units.reduce((left, [, count]) => left - count, this.numbers.readable);
    if (most(bare + carried) && this.codes <= this.fractions) return { type: "number", unit };
    if (most(this.dates.readable)) return { type: "date", unit: "" };
    return { type: most(this.booleans) ? "boolean" : "text", unit: "" };
  }
}

function unanimous<Side>(winners: (Side | undefined)[]): Side | undefined {
  const sides = new Set(winners.filter((side) => side !== undefined));
  return sides.size === 1 ? [...sides][0] : undefined;
}

/**
 * Settles each column's format. A column that cannot show its own convention follows the file's other columns; if they
 * cannot either, it stays text and is reported, because a guess could be off by a thousand times or by months.
 */
export function decideFormats(surveys: ColumnSurvey[], given: Conventions, delimiter: string): Decision[] {
  const columns = surveys.map((survey) => ({ survey, ...survey.conclude() }));
  const ofType = (type: string) => columns.filter((column) => column.type === type).map(({ survey }) => survey);
  const fileDecimal = unanimous(ofType("number").map(({ numbers }) => numbers.winner));
  const fileOrder = unanimous(ofType("date").map(({ dates }) => dates.winner));

  return columns.map(({ survey: { numbers, dates }, type, unit }): Decision => {
    if (type === "date") {
      const order = given.date_order ?? dates.winner ?? fileOrder;
      if (!order && dates.ambiguous) return { format: { type: "text" }, doubt: dates.doubt("ambiguous_dates") };
      return { format: { type, order: order ?? "dmy" }, matters: Boolean(dates.winner || dates.ambiguous) };
    }
    if (type !== "number") return { format: { type } };
    const known = given.decimal ?? numbers.winner;
    const matters = Boolean(numbers.winner || numbers.ambiguous);
    if (known || !matters) return { format: { type, decimal: known ?? "point", unit }, matters };
    // Semicolons are the mark of a decimal comma, and commas of a decimal point. Tabs and bars say nothing.
    const hasComma = numbers.example?.value?.includes(",") ?? false;
    const pointIsUsual = delimiter.startsWith(",") || (!hasComma && !delimiter.startsWith(";"));
    const decimal = fileDecimal ?? (pointIsUsual ? "point" : undefined);
    if (!decimal) return { format: { type: "text" }, doubt: numbers.doubt("ambiguous_numbers") };
    const thousands = hasComma === (decimal === "point");
    const doubt = thousands ? numbers.doubt("assumed_thousands") : undefined;
    return { format: { type, decimal, unit }, matters, doubt };
  });
}
