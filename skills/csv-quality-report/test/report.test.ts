import { readFileSync } from "node:fs";
import { join } from "node:path";
import { invoke } from "@kit/cli";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { generate, profile } from "../src/index.js";
import { noReview, review } from "../src/interpretation/review.js";
import { figure, percent } from "../src/report/figures.js";
import { list, literal, paragraph, table } from "../src/report/markdown.js";
import { renderReport } from "../src/report/report.js";
import { profileOf, saved, scratchFolder } from "./scratch.js";

const markdown = new MarkdownIt({ html: true, linkify: true });
const tags = (text) => new Set(markdown.render(text).match(/(?<=<)[a-z]\w*/g));
const inlines = (text) => markdown.parse(text, {}).flatMap(({ children }) => (children ? [children] : []));

describe("users' text stays text", () => {
  const hostile = [
    "<img src=x onerror=alert(1)>",
    "![a](http://example.com/a.png)",
    "a|b\\|c\n# d",
    "`code` ~~gone~~",
    "=cmd|' /C calc'!A0",
    "@SUM(1)\n+2",
    "-2+3",
  ];

  test("in a heading, a paragraph, a list and a table", () => {
    const pieces = [..."\\`*_[]()<>&#|~!-+=.:1 a", "&amp;", "1. ", "http://a", "<b>", "---", "    "];
    const texts = fc.array(fc.constantFrom(...pieces), { minLength: 1 }).map((parts) => parts.join("").trim());
    const property = fc.property(texts.filter(Boolean), (text) => {
      const safe = literal(text);
      for (const block of [`# ${safe}`, paragraph(safe), list([safe]), table(["h"], [[safe]])]) {
        const shown = inlines(block).at(-1);
        expect(shown.map(({ type, content }) => [type, content])).toEqual([["text", text]]);
      }
    });
    fc.assert(property, { seed: 3, numRuns: 1500 });
  });

  test.each(["en", "zh"])("in a whole report in %s, and in what a model says", async (language) => {
    const rows = hostile.map((text, n) => [text, n < 5 ? n : text, 1]);
    const found = await profileOf(`${hostile[0]}\n${Papa.unparse([hostile.slice(0, 3), ...rows])}`, {
      group_by: hostile[0],
    });
    const accepted = { summary: hostile[2], key_findings: hostile, recommendations: hostile };
    const report = renderReport(found, {
      language,
      title: hostile[1],
      review: { outcome: "accepted", accepted, faults: [] },
    });
    expect(tags(report)).toEqual(new Set("h1 h2 h3 p strong em ul li table thead tbody tr th td".split(" ")));
    expect(markdown.render(report).match(/<h1>/g)).toHaveLength(1);
    expect(report).not.toContain("<img");
  });

  test("in every CSV file that is written", async () => {
    const cwd = scratchFolder();
    const file = saved(Papa.unparse([["=a", "+b"], ...hostile.map((text, n) => [` ${text}`, -n])]));
    await invoke(profile, { file, group_by: "=a", issues_file: "i.csv", groups_file: "g.csv" }, { cwd });
    await invoke(generate, { employees: hostile, regions: ["\t=1"], data_file: "d.csv" }, { cwd });
    for (const name of ["i.csv", "g.csv", "d.csv"]) {
      const cells = Papa.parse(readFileSync(join(cwd, name), "utf8")).data.flat();
      expect(cells.filter((cell) => /^\s*[=+@-]/.test(cell) && !/^-\d+$/.test(cell))).toEqual([]);
      expect(cells.join()).toMatch(/' ?=cmd/);
    }
  });
});

test("figures are rounded for reading, but never to nothing", () => {
  expect([1234567.891, -1500, 0.000123456, 2.5, 1e21].map(figure)).toEqual([
    "1,234,567.89",
    "-1,500",
    "0.0001235",
    "2.5",
    "1.00e+21",
  ]);
  expect([1, 99_999, 100_000, 12_345].map((part) => percent(part, 100_000))).toEqual([
    "<0.1%",
    ">99.9%",
    "100%",
    "12.3%",
  ]);
});

describe("an interpretation", async () => {
  const found = await profileOf("region,amount\nEast,1200000.4\nEast,\nWest,20\n", { group_by: "region" });
  const check = (summary, key_findings = []) => review({ summary, key_findings, recommendations: [] }, found);

  test.each([
    "`amount` is missing in 1 of 3 rows (33.3%).",
    "About 33% of rows lack it, and 67% are complete.",
    "East sums to 1,200,000, or 1.2 million.",
    "`amount` 的最大值约为120万。",
  ])("may say: %s", (statement) => expect(check(statement).outcome).toBe("accepted"));

  test.each([
    ["There are 4,812 rows.", "4,812"],
    ["20% of rows are bad.", "20%"],
    ["`salary` has gaps.", "salary"],
    ["共有８７行。", "87"],
  ])("may not say: %s", (statement, culprit) => {
    expect(check(statement)).toEqual({
      outcome: "rejected",
      accepted: null,
      faults: [{ statement, unsupported: [culprit] }],
    });
  });

  test("loses only the statements that fail, and the report says so", () => {
    const report = renderReport(found, { language: "en", review: check("Usable.", ["There are 4,812 rows."]) });
    expect(report).toContain("Usable.");
    expect(report).toContain("not in the profile: 1 statement.");
    expect(report).not.toContain("4,812");
  });

  test("is never made up", () => {
    const report = renderReport(found, { language: "en", review: noReview });
    expect(report).toMatch(/## Interpretation\n\nNo model was named[^\n]*\n\n## Columns/);
  });
});

test("synthetic records depend on the seed alone", async () => {
  const cwd = scratchFolder();
  const make = async (seed) => {
    await invoke(generate, { employees: ["张伟"], regions: ["华东"], record_count: 2500, seed }, { cwd });
    return readFileSync(join(cwd, "generated_data.csv"), "utf8");
  };
  const first = await make(1);
  expect(first.trimEnd().split("\n")).toHaveLength(2501);
  expect(await make(1)).toBe(first);
  expect(await make(2)).not.toBe(first);
});

test("no output is written over the input", async () => {
  const file = saved("a\nx\n");
  await expect(invoke(profile, { file, issues_file: file })).rejects.toThrow(/is the input/);
  expect(readFileSync(file, "utf8")).toBe("a\nx\n");
});
