import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findingOf, profileOf } from "./scratch.js";

const column = async (cells) => (await profileOf(`k,v\n${cells.map((c, i) => `r${i},${c}`).join("\n")}`)).columns[1];

test("counts agree with a plain count, on any table", async () => {
  const row = fc.tuple(
    fc.constantFrom("ant", "bee", "cat", "a,b", "__proto__", "蜂", "elk", ""),
    fc.option(fc.integer({ min: -3, max: 6 })),
  );
  const property = fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 60, size: "max" }), async (rows) => {
    const lines = rows.map(([name, n]) => `x,"${name}",${n ?? ""}`);
    const profile = await profileOf(`k,name,n\n${lines.join("\n")}\n`, { group_by: "name" });
    const numbers = rows.flatMap(([, n]) => n ?? []).sort((a, b) => a - b);
    const names = [...new Set(rows.map(([name]) => name))];
    const of = (name) => rows.filter((row) => row[0] === name);
    const byCount = names.filter(Boolean).sort((a, b) => of(b).length - of(a).length);

    expect(profile.rows).toBe(rows.length);
    expect(profile.duplicate_rows).toBe(rows.length - new Set(lines).size);
    expect(profile.complete_rows).toBe(rows.filter(([name, n]) => name && n !== null).length);
    expect(profile.columns[1].top ?? []).toEqual(
      byCount.slice(0, 5).map((value) => ({ value, count: of(value).length })),
    );
    expect(profile.columns[2]).toMatchObject({
      missing: rows.length - numbers.length,
      distinct: new Set(numbers).size,
    });
    expect(profile.grouping.groups).toHaveLength(names.length);
    if (numbers.length === 0) return;
    expect(profile.columns[2].numbers.median).toBe(
      (numbers[(numbers.length - 1) >> 1] + numbers[numbers.length >> 1]) / 2,
    );
    for (const { value, rows, measures } of profile.grouping.groups) {
      const members = of(value ?? "");
      expect([rows, measures[0].sum]).toEqual([members.length, members.reduce((sum, [, n]) => sum + (n ?? 0), 0)]);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 150 });
});

test("statistics are those of a spreadsheet", async () => {
  const { numbers } = await column([2, 4, 4, 4, 5, 5, 7, 9, 0, -1]);
  expect(numbers).toMatchObject({ min: -1, q1: 2.5, median: 4, q3: 5, max: 9, mean: 3.9, zeros: 1, negatives: 1 });
  expect(numbers.sd).toBeCloseTo(2.998148, 6);
  expect((await column(Array(5000).fill("0.1"))).numbers.sum).toBe(500);
});

test.each([
  [["1", "2.0", "2", "N/A"], { type: "integer", distinct: 2, missing: 1, invalid: 0 }],
  [["1.5", "2", "3", "soon"], { type: "number", invalid: 1 }],
  [["$1", "$2", "3", "€4"], { type: "integer", unit: "$", invalid: 1 }],
  [["1", "2", "3", "4k"], { type: "integer", invalid: 1 }],
  [["00501", "10001", "90210"], { type: "text" }],
  [["9007199254740993", "9007199254740992"], { type: "text", distinct: 2 }],
  [["TRUE", "true", "False"], { type: "boolean", distinct: 2 }],
  [["NA", "DE", "None"], { type: "text", missing: 0, distinct: 3 }],
  [["2025-01-01", "2025-01-01 10:00", "2025-02-30"], { type: "date", distinct: 2, invalid: 1 }],
  [["", " "], { type: "empty", missing: 2 }],
])("%j is %j", async (cells, expected) => {
  expect(await column(cells)).toMatchObject(expected);
});

test("findings say where, gravest first", async () => {
  const rows = Array.from({ length: 40 }, (_, n) => [n, "East", 10 + (n % 5), "EUR", 45700 + n]);
  rows[3][1] = "east.";
  rows[4][1] = " East";
  rows[5][1] = "n/a";
  rows[6][2] = 9000;
  rows[7][0] = 1;
  const profile = await profileOf(`order_id,region,price,currency,due date\n${[...rows, rows[9]].join("\n")}`);
  expect(profile.findings.map(({ kind, column, examples }) => [kind, column, ...examples])).toEqual([
    ["repeated_ids", "order_id", { row: 9, repeats: 3, value: "1" }],
    ["serial_dates", "due date"],
    ["duplicate_rows", null, { row: 42, repeats: 11 }],
    ["spellings", "region", { row: 5, value: "east.", usual: "East" }],
    ["placeholders", "region", { row: 7, value: "n/a" }],
    ["constant", "currency"],
    ["padded", "region", { row: 6, value: " East" }],
    ["outliers", "price", { row: 8, value: "9000" }],
  ]);
});

test("a column of many different values is still counted exactly", async () => {
  const lines = Array.from({ length: 30_000 }, (_, n) => `${n >= 29_990 ? "late" : `v${n}`},1`);
  const { columns, grouping } = await profileOf(`key,n\n${lines.join("\n")}`, { group_by: "KEY" });
  expect(columns[0].distinct).toBe(29_991);
  expect(columns[0].top[0]).toEqual({ value: "late", count: 10 });
  expect(grouping.groups[0]).toMatchObject({ value: "late", rows: 10, duplicate_rows: 9 });
  expect(grouping.groups.at(-1)).toMatchObject({ kind: "rest", rows: 30_000 - 10 - 999 });
});

describe("the date filter", () => {
  const file = "day,n\n2025-01-31,1\n2025-02-01,2\n2025-02-28T23:59:59-08:00,4\n2025-03-01,8\n,16\nsoon,32\n";
  const february = { start_date: "2025-02-01", end_date: "2025-02-28" };

  test("keeps both end days, and counts what it drops", async () => {
    const profile = await profileOf(file, february);
    expect(profile).toMatchObject({ rows: 2, source: { rows: 6 }, filter: { rows_outside: 2, rows_undated: 2 } });
    expect(profile.columns[1].numbers.sum).toBe(6);
    expect(findingOf(profile, "invalid")).toBeUndefined();
  });

  test.each([
    [file, { start_date: "2030-01-01" }, /span 2025-01-31 – 2025-03-01/],
    [file, { start_date: "2025-02-30" }, /real date/],
    [file, { start_date: "2025-03-01", end_date: "2025-02-01" }, /is after/],
    [file, { ...february, date_column: "n" }, /"n" does not hold dates/],
    [file, { ...february, date_column: "when" }, /no such column. It has "day", "n"/],
    ["a,b\n2025-01-01,2025-01-02\n", february, /Set date_column to one of "a", "b"/],
  ])("explains what it cannot do (%#)", async (content, options, message) => {
    await expect(profileOf(content, options)).rejects.toThrow(message);
  });
});
