import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * A table of numbers that is written by rows and read by columns. It keeps one block of rows in memory and the earlier
 * blocks in a temporary file, so exact medians and distinct counts cost the memory of one column, however many there are.
 */
export class ColumnStore {
  /** How many rows are stored. */
  rows = 0;
  private readonly block: Float64Array;
  private readonly blockRows: number;
  private filled = 0;
  private spill: number | undefined;

  constructor(
    private readonly width: number,
    expectedRows: number,
    blockCells = 1_000_000,
  ) {
    this.blockRows = Math.max(1, Math.min(expectedRows, Math.floor(blockCells / width)));
    this.block = new Float64Array(this.blockRows * width);
  }

  /** Adds a row of `width` numbers. */
  add(row: Float64Array): void {
    if (this.filled === this.blockRows) this.flush();
    for (let column = 0; column < this.width; column++) {
      this.block[column * this.blockRows + this.filled] = row[column] ?? 0;
    }
    this.filled++;
    this.rows++;
  }

  /** One column, in row order. Pass `into` to use an array again. */
  column(index: number, into: Float64Array = new Float64Array(this.rows)): Float64Array {
    const start = index * this.blockRows;
    const spilled = this.rows - this.filled;
    for (let row = 0; this.spill !== undefined && row < spilled; row += this.blockRows) {
      readSync(this.spill, into.subarray(row), 0, this.blockRows * 8, (row * this.width + start) * 8);
    }
    into.set(this.block.subarray(start, start + this.filled), spilled);
    return into;
  }

  /** Frees the temporary file. */
  close(): void {
    if (this.spill !== undefined) closeSync(this.spill);
  }

  private flush(): void {
    if (this.spill === undefined) {
      const path = join(tmpdir(), `csv-profile-${randomUUID()}`);
      this.spill = openSync(path, "wx+", 0o600);
      // With no name, the file goes when the process does, however that ends.
      unlinkSync(path);
    }
    writeFileSync(this.spill, this.block);
    this.filled = 0;
  }
}
