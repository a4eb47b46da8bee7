import fc from "fast-check";
import { expect, test } from "vitest";
import { call, makeSkill } from "../../test/skills.js";
import { runSkill } from "../index.js";
import { readCondition } from "./condition.js";
import { reportTo, top } from "./diagnostics.js";

const input = {
  n: 2,
  big: 9007199254740993n,
  text: 'a "b" and c',
  yes: true,
  none: null,
  list: [1, 2],
  digits: "2",
  empty: [],
  verdict: "通过",
};

test.each([
  ["$n == 2.0 and $n != 3 and $n >= 2 and $n > -1e3 and $n < 10 and $n <= 2", true],
  ["$big > 9007199254740992 and $big == 9007199254740993", true],
  ['$text == "a \\"b\\" and c" and $text == \'a "b" and c\' and $text < "b"', true],
  ["$digits == 2 or $yes == 1 or $none == false or $none == 0", false],
  ["$none == null and $absent == null and $list != null and $list.length == 2 and $list[1] == 2", true],
  ["$list != [] and $empty == [] and $empty != {} and $verdict == 通过 and $text != needs-input", true],
  ["true or false and false", true],
  ["(true or false) and false", false],
  ["not $n == 3 and not not $yes and not $none and $yes == True", true],
  ["$none != null and $none > 1", false],
  ["$digits > 1", "A condition cannot tell whether text is > a number"],
  ["$n", "A condition needs true or false, and has a number"],
])("%s gives %s", async (text, outcome) => {
  const when = JSON.stringify(text.replace(/\$([\w.[\]]+)/g, "${user.input.$1}"));
  const result = await runSkill(
    makeSkill(
      `steps: [${call("a", "echo", `branches: { true: { when: ${when}, next: end }, false: { next: end } }`)}]`,
    ),
    { input },
  );
  expect(result.error ?? result.branches[0].branch).toBe(String(outcome));
});

function parse(text) {
  const diagnostics = [];
  const condition = readCondition(text, top, { report: reportTo(diagnostics, ""), stepIds: new Set(), use() {} });
  return { condition, errors: diagnostics.filter(({ severity }) => severity === "error") };
}

test("any text gives a condition or a diagnostic, and never throws", () => {
  const pieces = fc.constantFrom(
    "${visit}",
    "${",
    "}",
    "==",
    "<",
    "=",
    "!",
    "and",
    "or",
    "not",
    "(",
    ")",
    '"',
    "'",
    "\\",
    "1",
    "-",
    "1e999",
    "true",
    "x",
    " ",
    "\n",
  );
  const text = fc
    .array(fc.oneof(pieces, pieces, fc.string({ unit: "binary", maxLength: 3 })), { maxLength: 12 })
    .map((parts) => parts.join(" "));
  const answers = (source) => {
    const { condition, errors } = parse(source);
    return condition !== undefined || errors.length > 0;
  };
  fc.assert(fc.property(text, answers), { seed: 3, numRuns: 5000 });
});

test.each(["(", "not ", '"\\', "${", "'"])("%j a million times is refused", (piece) => {
  expect(parse(piece.repeat(1_000_000)).errors).not.toEqual([]);
});
