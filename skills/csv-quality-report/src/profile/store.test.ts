import { expect, test } from "vitest";
import { ColumnStore } from "./store.js";

test.each([1, 3, 4, 5, 12, 13])("%d rows come back by column, from memory or from disk", (rows) => {
  const store = new ColumnStore(3, rows, 12);
  for (let row = 0; row < rows; row++) store.add(Float64Array.of(row, row + 0.5, row + 100));
  expect([...store.column(1)]).toEqual(Array.from({ length: rows }, (_, row) => row + 0.5));
  expect([...store.column(2)]).toEqual(Array.from({ length: rows }, (_, row) => row + 100));
  store.close();
});
