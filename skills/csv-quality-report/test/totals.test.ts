import { expect, test } from "vitest";
import { findingOf, profileOf, reportOf } from "./scratch.js";

const lines = (text) => `${text.replaceAll("|", "\n")}\n`;
const fruit = "item,sold|fig,12|pear,30|plum,7";
const shops = "town,item,sold|Oslo,fig,12|Oslo,pear,30";

async function outcome(text) {
  const profile = await profileOf(lines(text));
  return {
    sum: profile.columns.at(-1).numbers.sum,
    left: profile.reading.skipped_rows.map(({ row, reason }) => `${row} ${reason}`).join(", "),
    doubted: findingOf(profile, "possible_totals")?.examples.map(({ row }) => row) ?? [],
  };
}

test.each([
  ["above a footer", `${fruit}|Total,49||Printed by Ann,|Internal use,`, 49, "5 totals, 7 note, 8 note"],
  ["with no label", `${fruit}|,49`, 49, "5 totals"],
  ["with no label, above a footer", `${fruit}|,49|Source: the till`, 49, "5 totals, 6 note"],
  ["in the first row", "item,sold|Total,49|fig,12|pear,30|plum,7", 49, "2 totals"],
  ["with a longer label", `${fruit}|Total (all shops),49`, 49, "5 totals"],
  ["beside an average", `${fruit}|Total,49|Average,16.3`, 49, "5 totals, 6 totals"],
  ["of rounded parts", "item,share|a,33.3|b,33.3|c,33.3|Total,100", 99.9, "5 totals"],
  ["beside a rate", "item,rate,sold|a,0.5,12|b,0.7,30|Total,0.6,42", 42, "4 totals"],
  ["with decimal commas", "Ware;Preis|a;1.000,5|b;2,25|Gesamtsumme;1.002,75", 1002.75, "4 totals"],
  ["of an invoice", `${fruit}|Subtotal,49|tax,5|Total,54`, 54, "5 totals, 7 totals"],
  [
    "as Excel writes subtotals",
    `${shops}|Oslo Total,,42|Lima,fig,7|Lima Total,,7|Grand Total,,49`,
    49,
    "4 totals, 6 totals, 7 totals",
  ],
  ["as subtotals with no label", `${shops}|Oslo,yam,1|Oslo,nut,2|,,45|Lima,a,3|Lima,b,1|,,4`, 49, "6 totals, 9 totals"],
  [
    "in Chinese",
    "城市,品名,数量|北京,梨,5|北京,桃,6|北京 汇总,,11|上海,梨,2|上海,小计,2|总计,,13|制表人：李,,",
    13,
    "4 totals, 6 totals, 7 totals, 8 note",
  ],
  [
    "after a year",
    "year,sex,n|2020,f,5|2020,m,6|2020,Total,11|2021,f,7|2021,m,1|2021,Total,8",
    19,
    "4 totals, 7 totals",
  ],
  [
    "within totals",
    "a,b,n|x,p,1|x,p,2|,p Total,3|x Total,,3|y,p,4|,p Total,4|y,q,5|,q Total,5|y Total,,9",
    12,
    "4 totals, 5 totals, 7 totals, 9 totals, 10 totals",
  ],
  ["that can be nothing else, though it is wrong", `${fruit}|Grand Total,60`, 49, "5 unmatched_totals"],
  ["that lacks what every record has, though it is wrong", `${shops}|Total,,60`, 42, "4 unmatched_totals"],
])("a total %s is left out", async (_, text, sum, left) => {
  expect(await outcome(text)).toEqual({ sum, left, doubted: [] });
});

test.each([
  ["a name that is not the sum", `${fruit}|Total,20`, 69, [5]],
  ["a name whose rank is a sum", "rank,firm,n|1,Eni,9|2,BP,8|3,Total,5", 22, [4]],
  ["a name that equals the one row above", "firm,n|Eni,9|Total,9|BP,1", 19, [3]],
  ["a name in the first row", "firm,n|Total,9|Eni,4|BP,1", 14, [2]],
  ["a subtotal that is wrong", `${shops}|Oslo Total,,50|Lima,fig,7`, 99, [4]],
  ["a gap where chance could make the sum", "name,n|Ann,1|Bob,2|,3|Dan,4", 10, [4]],
  ["a sum at the foot of one column", "n|4|9|2|7|22", 44, [6]],
  ["a rating", "rating,n|Great,5|Good,3|Average,4|Poor,1", 13, [4]],
  ["a title", "film,n|Alien,5|Heat,3|Total Recall,7", 15, []],
  ["a last row with no name", `${fruit}|,8`, 57, []],
  ["a last row with no number", `${fruit}||yam,`, 49, []],
  ["a label on every row", "kind,n|Total,5|Total,5|Total,10", 20, []],
])("%s stays data", async (_, text, sum, doubted) => {
  expect(await outcome(text)).toEqual({ sum, left: "", doubted });
});

test("totals are judged on the whole file, whatever the date filter keeps", async () => {
  const text = lines("day,n|2025-01-01,4|2025-02-01,5|2025-03-01,6|,15");
  const { filter } = await profileOf(text, { start_date: "2025-02-01" });
  expect(filter).toMatchObject({ rows_outside: 1, rows_undated: 0 });
});

test("thousands of subtotals are all left out, and counted in a few lines", async () => {
  const groups = Array.from({ length: 1500 }, (_, n) => `g${n},${n}|g${n},2|g${n} Total,${n + 2}`);
  const profile = await profileOf(lines(`g,n|${groups.join("|")}|Grand Total,${1499 * 750 + 3000}`));
  expect(profile.rows).toBe(3000);
  expect(reportOf(profile, "en")).toContain("Left out besides: 1,481 rows.");
  expect(reportOf(profile, "zh")).toContain("另有 1,481 行未计入");
});
