import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { profileOf, reportOf } from "./scratch.js";

const profileColumn = (cells, name = "v", options = {}) =>
  profileOf(`k,${name}\n${cells.map((cell, n) => `r${n},"${cell}"`).join("\n")}`, options);
const kinds = ({ findings }) => findings.map(({ kind, count }) => `${kind} ${count}`).join(", ");

test.each([
  [["700", "1.1K", "2k", "1.5M"], undefined, 1_503_800, "assumed_scale 3"],
  [["$950", "$1.2m", "$2B"], "$", 2_001_200_950, "assumed_scale 2"],
  [["8000", "1.5万", "2亿"], undefined, 200_023_000, "assumed_scale 2"],
  [["290K", "300K", "310K"], "K", 900, ""],
  [["290K", "300K", "280"], "K", 590, "mixed_units 1"],
  [["10%", "30%", "0.2"], "%", 40, "mixed_units 1"],
  [["0.1", "0.3", "20%"], undefined, 0.4, "mixed_units 1"],
  [["10%", "30%", "0"], "%", 40, ""],
  [["2 m", "3 m", "1500"], "m", 5, "mixed_units 1"],
  [["2 kg", "3 kg", "500 g"], "kg", 5, "mixed_units 1"],
  [["$2", "3", "4"], "$", 9, "assumed_currency 2"],
  [["$2", "$3", "€4"], "$", 5, "mixed_units 1"],
  [["$2", "£3", "€4"], undefined, undefined, "mixed_units 3"],
  [["10%", "0.2"], undefined, undefined, "mixed_units 2"],
  [["512B", "4K", "90B", "1M"], undefined, undefined, "mixed_units 4"],
  [["4B", "12", "7A"], undefined, undefined, ""],
  [["7.31234E+12", "5"], undefined, 7_312_340_000_005, "lost_digits 1"],
])("%j is in %s, sums to %s and is reported as %j", async (cells, unit, sum, found) => {
  const profile = await profileColumn(cells);
  expect([profile.columns[1].unit, profile.columns[1].numbers?.sum, kinds(profile)]).toEqual([unit, sum, found]);
});

test.each([
  [[" $2,000.00 ", " $(350.50)", " $-   "]],
  [[" 2.000,00 € ", "-350,50 € ", " -   € "]],
  [[" 2,000.00 ", " (350.50)", " -   "]],
])("Excel's Accounting format %j keeps its refunds and zeros", async (cells) => {
  const { columns } = await profileColumn(cells);
  expect(columns[1]).toMatchObject({ missing: 0, invalid: 0, numbers: { sum: 1649.5, zeros: 1, negatives: 1 } });
});

test("codes with thousands of different endings are text", async () => {
  const codes = Array.from(
    { length: 17_000 },
    (_, n) => `7${(n + 676).toString(26).replace(/\d/g, (d) => "qrstuvwxyz"[d])}`,
  );
  expect((await profileColumn(codes)).columns[1]).toMatchObject({ type: "text", distinct: 17_000 });
});

test("versions are not numbers", async () => {
  expect((await profileColumn(["2.1", "2.10"], "app_version")).columns[1]).toMatchObject({ type: "text", distinct: 2 });
});

describe("two-digit years, in June 2030", () => {
  beforeAll(() => void vi.setSystemTime(new Date(2030, 5, 15)));
  afterAll(() => void vi.useRealTimers());

  test.each([
    ["Date of birth", ["6/15/30", "6/16/30", "3/20/52"], "1930-06-16", "2030-06-15", ""],
    ["出生日期", ["5-Sep-41", "5-Sep-07"], "1941-09-05", "2007-09-05", ""],
    ["maturity", ["3/20/59", "3/20/98"], "1998-03-20", "2059-03-20", ""],
    ["sold", ["3/20/29", "3/20/31", "3/20/88"], "1988-03-20", "2031-03-20", ""],
    ["day", ["3/20/35", "3/20/52", "3/20/2060"], "1952-03-20", "2060-03-20", "assumed_century 2"],
  ])("in %s", async (name, cells, min, max, found) => {
    const profile = await profileColumn(cells, name);
    expect([profile.columns[1].dates, kinds(profile)]).toEqual([{ min, max }, found]);
  });

  test("are not taken for days when they come first", async () => {
    const cells = ["29/12/30", "30/01/04", "30/03/17"];
    expect(kinds(await profileColumn(cells))).toBe("year_first 3");
    await expect(profileColumn(cells, "v", { end_date: "2030-01-31" })).rejects.toThrow(/two-digit year first/);
    expect((await profileColumn(cells, "v", { date_order: "dmy" })).columns[1].dates.min).toBe("2004-01-30");
  });

  test("are the same in filters and groups, and the report says how they were read", async () => {
    const profile = await profileColumn(["3/20/52", "3/20/01"], "dob", { end_date: "1999-12-31", group_by: "dob" });
    expect(profile.grouping.groups.map(({ value }) => value)).toEqual(["1952-03-20"]);
    expect(reportOf(profile, "en")).toContain("Two-digit years in dob are read as the hundred years up to 2030-06-15.");
    expect(reportOf(profile, "zh")).toContain("dob 中的两位数年份按截至 2030-06-15 的一百年读取。");
  });
});
