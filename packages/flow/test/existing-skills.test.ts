import { expect, test } from "vitest";
import { checkSkill, resumeRun, runSkill } from "../src/index.js";
import { call, makeSkill } from "./skills.js";

test.each([
  ["a list indented too little", "v: [\n    a,\n  [b,\nc]\n    ]", ["a", ["b", "c"]]],
  ["a mapping indented too little", "v: {a: 1,\n    b: 2}", { a: 1, b: 2 }],
  ["quoted text indented too little", 'v: "one\n  two"', "one two"],
  ["a comment with no space before it", 'v: "one"# two', "one"],
])("%s is read as PyYAML reads it, with a warning", async (_, yaml, value) => {
  const skill = makeSkill(`returns: \${a.output.result}
steps:
- id: a
  type: call
  input:
    ${yaml}
    after: |
      "kept"
      [too]
    last: plain
  module: scripts/fns.mjs
  export: echo`);
  expect((await runSkill(skill)).output).toEqual({ v: value, after: '"kept"\n[too]\n', last: "plain" });
  expect(await checkSkill(skill)).toMatchObject([{ severity: "warning", code: "loose-yaml" }]);
});

test("a bracket that is never closed is still reported where the fault begins", async () => {
  const faults = await checkSkill(makeSkill(`env: [A,\nsteps:\n  - ${call("a", "echo")}`));
  expect(faults[0]).toMatchObject({ severity: "error", code: "yaml", line: 5 });
});

test("the NaN and Infinity that Python writes into JSON are read as words", async () => {
  const written = String.raw`{"state": "success", "mean": NaN, "range": [-Infinity, Infinity], "note": "a \" NaN \\"}`;
  const skill = makeSkill(
    `returns: \${a.output.status}
steps:
  - { id: a, type: script, command: { executable: node, args: [scripts/copy.cjs, "\${output.status}"] }, output: { status: "runs/{run_id}/s.json" } }`,
    { "scripts/copy.cjs": 'require("fs").copyFileSync("written", process.argv[2])', written },
  );
  expect((await runSkill(skill)).output).toEqual({
    state: "success",
    mean: "NaN",
    range: ["-Infinity", "Infinity"],
    note: 'a " NaN \\',
  });
});

const needsName = "inputs: { schema: { required: [name] } }\nreturns: ${a.output.result}";

test("a flow that reads only the request runs on one, whatever its input schema requires", async () => {
  const skill = makeSkill(`${needsName}\nsteps: [${call("a", "value", 'input: { value: "${user.request}" }')}]`);
  expect((await runSkill(skill, { request: "I am Ana" })).output).toBe("I am Ana");
  expect((await runSkill(skill, { input: {} })).status).toBe("needs_input");
});

test("words are refused as an answer when no step could find the inputs in them", async () => {
  const skill = makeSkill(`${needsName}\nsteps: [${call("a", "value", 'input: { value: "${user.input.name}" }')}]`);
  expect((await runSkill(skill, { runId: "r", request: "I am Ana" })).status).toBe("needs_input");
  await expect(resumeRun(skill, { runId: "r", request: "Ana!" })).rejects.toMatchObject({
    code: "INVALID_ANSWER",
    message: "No step of this skill finds name in words",
  });
  expect((await resumeRun(skill, { runId: "r", answer: { name: "Ana" } })).output).toBe("Ana");
});
