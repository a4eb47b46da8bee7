import { invalidKey } from "./column-reader.js";
import { countBelow } from "./statistics.js";

/** A value that a column holds: its key, how often it comes, and the index of its first row. */
interface Frequency {
  key: number;
  count: number;
  index: number;
}

/** A column's keys in row order and in sorted order, and what the two tell about repeats. */
export class Frequencies {
  /** The keys of the cells that have a value. */
  readonly sorted: Float64Array;
  readonly missing: number;
  readonly distinct: number;
  /** How many values come once, twice and so on. */
  private readonly byCount = new Map<number, number>();

  /** `scratch` is as long as `keys`, and is in use for as long as this is. */
  constructor(
    readonly keys: Float64Array,
    scratch: Float64Array,
  ) {
    scratch.set(keys);
    scratch.sort();
    this.sorted = scratch.subarray(0, countBelow(scratch, invalidKey));
    this.missing = keys.length - countBelow(scratch, invalidKey, true);
    let distinct = 0;
    this.eachRun((_, count) => {
      distinct++;
      this.byCount.set(count, (this.byCount.get(count) ?? 0) + 1);
    });
    this.distinct = distinct;
  }

  /** The `limit` most frequent values. Of equally frequent ones, the first in the file comes first. */
  top(limit: number): Frequency[] {
    let room = limit;
    let cutoff = 0;
    for (const [count, values] of [...this.byCount].sort((a, b) => b[0] - a[0])) {
      if (values >= room) {
        cutoff = count;
        break;
      }
      room -= values;
    }
    const certain = new Map<number, number>();
    this.eachRun((key, count) => count > cutoff && certain.set(key, count));
    const found = new Map<number, Frequency>();
    const wanted = Math.min(limit, this.distinct);
    for (let index = 0; index < this.keys.length && found.size < wanted; index++) {
      const key = this.keys[index] ?? 0;
      if (found.has(key)) continue;
      const count = certain.get(key);
      if (count) found.set(key, { key, count, index });
      else if (cutoff > 0 && room > 0 && countBelow(this.sorted, key, true) - countBelow(this.sorted, key) === cutoff) {
        found.set(key, { key, count: cutoff, index });
        room--;
      }
    }
    return [...found.values()].sort((a, b) => b.count - a.count);
  }

  /** Calls `visit` for each row whose value came before, with the index of the row where it first came. */
  eachRepeat(visit: (index: number, first: number) => void): void {
    if (this.distinct === this.sorted.length) return;
    const firsts = new Int32Array(this.sorted.length).fill(-1);
    this.keys.forEach((key, index) => {
      const place = countBelow(this.sorted, key);
      const first = firsts[place];
      if (first === -1) firsts[place] = index;
      else if (first !== undefined) visit(index, first);
    });
  }

  private eachRun(visit: (key: number, count: number) => void): void {
    const { sorted } = this;
    for (let start = 0, end = 1; start < sorted.length; end++) {
      if (end < sorted.length && sorted[end] === sorted[start]) continue;
      visit(sorted[start] ?? 0, end - start);
      start = end;
    }
  }
}
