import Papa from "papaparse";
import { Refusal } from "../language.js";
import { isBlank } from "../values/text.js";

/** How many rows show a file's layout. */
export const sampleSize = 200;

/** The first rows of `head`, split at `delimiter`. */
export function sampleRows(head: string, delimiter: string): string[][] {
  return Papa.parse<string[]>(head, { delimiter, newline: "\n", preview: sampleSize }).data;
}

/** The separator that a caller names. A tab is hard to type, so it has names too. */
export function chosenDelimiter(choice: string): string {
  if (/^(?:tab|\\t)$/i.test(choice)) return "\t";
  if (/^[^"\r\n\ufeff]$/.test(choice)) return choice;
  throw new Refusal("INVALID_VALUE", {
    en: `delimiter must be "tab" or one character other than a quote, not ${JSON.stringify(choice)}.`,
    zh: `delimiter 必须是 "tab" 或引号以外的单个字符，而不是 ${JSON.stringify(choice)}。`,
  });
}

/** The number that comes most often, the larger on a tie, and how often it comes. */
export function commonest(numbers: number[]): { value: number; count: number } {
  const counts = new Map<number, number>();
  for (const number of numbers) counts.set(number, (counts.get(number) ?? 0) + 1);
  const [value, count] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [0, 0];
  return { value, count };
}

/**
 * The separator that splits the most rows into the same number of cells. Papa Parse's own guess is misled by titles
 * and decimal commas. The comma loses a tie, since it is the one that also turns up inside values.
 */
export function findDelimiter(head: string): string {
  const declared = /^"?sep=([^"\n])/i.exec(head)?.[1];
  if (declared) return declared;
  // A quote only opens a cell right after the separator, so in `1, "a, b"` the space is part of the separator.
  const candidates = ["\t", ";", "|", ","]
    .filter((mark) => head.includes(mark))
    .flatMap((mark) => (head.includes(`${mark} "`) ? [`${mark} `, mark] : [mark]));
  let best = { delimiter: ",", count: 0 };
  for (const delimiter of candidates) {
    const rows = sampleRows(head, delimiter).filter((cells) => !isBlank(cells));
    const widths = rows.map((cells) => cells.length).filter((width) => width > 1);
    const { count } = commonest(widths);
    if (count > best.count && widths.length * 4 >= rows.length) best = { delimiter, count };
  }
  return best.delimiter;
}
