import { expect, test } from "vitest";
import { checkSkill } from "../src/index.js";
import { call, flowscript, makeSkill } from "./skills.js";

test("a person is told each fault once, with its place and whether it is only a warning", async () => {
  const skill = makeSkill(`
returns: \${a.output.total}
steps:
  - ${call("a", "echo")}
  - ${call("b", "echo")}`);
  expect((await flowscript(["check", "--skill", skill, "--human"])).stderr.split("\n")).toEqual([
    "flowscript: error: FLOWSCRIPT.md:4:10: ${a.output.total} is not an output of step a",
    "  A field of its value is ${a.output.result.total}.",
    "flowscript: warning: FLOWSCRIPT.md:7:5: No path leads to step b",
    "  Name it in a next or a branch, or remove it. A step with no next ends the flow.",
    "",
  ]);
});

test("an unquoted reference in braces is one fault", async () => {
  const skill = makeSkill(`steps:\n  - id: a\n    type: ask\n    input: { a: \${user.request} }\n    question: Why?`);
  expect(await checkSkill(skill)).toMatchObject([{ code: "yaml", line: 7 }]);
});

test.each([
  ["note", "result", ["no-item-result"]],
  ["note", "result.length", []],
  ["result", "result", []],
])("items with the output %s, read as %s, give %j", async (output, read, codes) => {
  const write = `{ id: w, type: llm, prompt: p.md, tool: { name: t }, output: { ${output}: { schema: {} } } }`;
  const flow = `returns: \${each.output.${read}}\nsteps:\n  - { id: each, type: for_each, over: [1], steps: [${write}] }`;
  expect((await checkSkill(makeSkill(flow, { "p.md": "Write." }))).map(({ code }) => code)).toEqual(codes);
});
