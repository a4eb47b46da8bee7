import { excerpt } from "../table/rows.js";
import type { Example } from "./types.js";

/** Counts every occurrence of a fault, and keeps the first few. */
export class Occurrences {
  count = 0;
  readonly examples: Example[] = [];

  constructor(private readonly keep: number) {}

  /** Counts one cell or row. */
  add(row: number, value?: string | number): void {
    this.count++;
    if (this.examples.length >= this.keep) return;
    this.examples.push(value === undefined ? { row } : { row, value: excerpt(String(value)) });
  }

  /** Counts an example that stands for `count` rows. */
  addExample(example: Example, count = 1): void {
    this.count += count;
    if (this.examples.length < this.keep) this.examples.push(example);
  }
}
