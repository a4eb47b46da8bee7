import { realpathSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { resumeRun, runSkill } from "../src/index.js";
import { call, makeSkill, marksOf, readJson, runtimeOf, subSkill, writeFiles } from "./skills.js";

const each = (steps, rest = "", over = '"${user.input.items}"') =>
  `{ id: each, type: for_each, over: ${over}, steps: [${steps}], ${rest} }`;
const only = (step, files = {}, top = "") =>
  makeSkill(`${top}\nreturns: \${${/id: (\w+)/.exec(step)[1]}.output.result}\nsteps: [${step}]`, files);

describe("for_each", () => {
  test("gives each item's last result in item order, and never runs more than its concurrency", async () => {
    const skill = only(
      each(
        `${call("a", "sleep", 'input: { seconds: "${item}" }')}, ${call("b", "echo", 'input: { at: "${index}" }')}`,
        "concurrency: 3",
      ),
    );
    let [running, most] = [0, 0];
    const onEvent = ({ event, visit }) => {
      if (visit?.includes("/")) running += { node_started: 1, node_completed: -1 }[event] ?? 0;
      most = Math.max(most, running);
    };
    const { output } = await runSkill(skill, { input: { items: [0.05, 0, 0.02, 0, 0] }, onEvent });
    expect([output, most]).toEqual([[0, 1, 2, 3, 4].map((at) => ({ at })), 3]);
  });

  test("nested items write to their whole position, and a result can be saved", async () => {
    const inner = `{ id: inner, type: for_each, over: "\${item}", steps: [${call("a", "value", 'input: { value: "${item}" }, output: { result: "runs/{run_id}/{index}.json" }')}] }`;
    const skill = only(each(inner, 'output: { result: "runs/{run_id}/all.json" }'));
    const items = [["a"], [], ["b", null]];
    const result = await runSkill(skill, { runId: "r", input: { items } });
    expect([result.output, readJson(skill, result.primary_artifact), readJson(skill, "runs/r/2-0.json")]).toEqual([
      items,
      items,
      "b",
    ]);
  });

  test("a failure starts no more items, and resuming runs only what is left", async () => {
    const skill = only(each(call("a", "fail", 'input: { when: "${item}", unless: mended }')));
    expect(await runSkill(skill, { runId: "r", input: { items: [false, true, false] } })).toMatchObject({
      status: "failed",
      error: "It broke",
    });
    writeFiles(skill, { mended: "" });
    expect((await resumeRun(skill, { runId: "r" })).output).toEqual(["fine", "fine", "fine"]);
    expect(marksOf(skill)).toEqual(["each/0/a", "each/1/a", "each/1/a", "each/2/a"]);
  });

  test("collect keeps each error in its item's place", async () => {
    const step = each(call("a", "fail", 'input: { when: "${item}", code: ODD }'), "on_item_error: collect");
    const skill = makeSkill(
      `returns: ["\${each.output.result}", "\${each.output.errors.length}", "\${each.output.errors.0.index}"]\nsteps: [${step}]`,
    );
    expect((await runSkill(skill, { input: { items: [false, true] } })).output).toMatchObject([
      ["fine", { error: { code: "ODD" } }],
      1,
      1,
    ]);
  });

  test("a retry runs only the items that failed", async () => {
    const skill = only(each(call("a", "fail", 'input: { when: "${item}" }'), "retry: { attempts: 2 }"));
    expect((await runSkill(skill, { input: { items: [false, true] } })).status).toBe("failed");
    expect(marksOf(skill)).toEqual(["each/0/a", "each/1/a", "each/1/a"]);
  });

  test("anything but a list is a clear failure", async () => {
    expect((await runSkill(only(each(call("a", "echo"))), { input: { items: "abc" } })).error).toBe(
      "Step each needs a list in `over`, and has text",
    );
  });

  test("thousands of items that need no task do not overflow the stack", async () => {
    const { output } = await runSkill(only(each("{ id: t, type: terminal, status: success }")), {
      input: { items: new Array(20_000).fill(0) },
    });
    expect(output).toHaveLength(20_000);
  });
});

describe("parallel", () => {
  test("gives results by lane, and later steps read the lanes' steps", async () => {
    const skill = makeSkill(`returns: ["\${both.output.result}", "\${after.output.result}"]
steps:
  - { id: both, type: parallel, next: after, lanes: { slow: [${call("a", "sleep", "input: { seconds: 0.05 }")}], quick: [${call("b", "mark")}, ${call("c", "mark")}] } }
  - ${call("after", "value", 'input: { value: "${b.output.result}" }')}`);
    expect((await runSkill(skill)).output).toEqual([{ slow: "both/slow/a", quick: "both/quick/c" }, "both/quick/b"]);
  });

  test("when a lane fails, the others finish their step and begin no other", async () => {
    const skill = only(
      `{ id: both, type: parallel, lanes: { x: [${call("a", "sleep", "input: { seconds: 0.1 }")}, ${call("b", "mark")}], y: [${call("c", "fail", "input: { unless: mended }")}] } }`,
    );
    expect((await runSkill(skill, { runId: "r" })).status).toBe("failed");
    expect(marksOf(skill)).toEqual(["both/x/a", "both/y/c"]);
    writeFiles(skill, { mended: "" });
    expect((await resumeRun(skill, { runId: "r" })).output).toEqual({ x: "both/x/b", y: "fine" });
  });
});

describe("loops", () => {
  const loop = (limit) => `returns: \${count.output.result}
steps:
  - ${call(
    "count",
    "value",
    `max_visits: ${limit}, input: { value: "\${visit}" }, output: { result: "runs/{run_id}/{visit}.json" },
      branches: { out: { next: end }, again: { when: "\${count.output.result} < 3", next: count } }`,
  )}`;

  test("a reference means the latest visit, and the default branch is taken last", async () => {
    const skill = makeSkill(loop(3));
    const result = await runSkill(skill, { runId: "r" });
    expect(result).toMatchObject({
      output: 3,
      completed_steps: ["count", "count", "count"],
      primary_artifact: "runs/r/3.json",
    });
    expect(readJson(skill, "runs/r/1.json")).toBe(1);
  });

  test("max_visits ends a loop, even one that goes through on_error", async () => {
    expect((await runSkill(makeSkill(loop(2)))).failure).toMatchObject({
      code: "LIMIT_REACHED",
      details: { limit: "max_visits" },
    });
    const skill = makeSkill(
      `steps: [${call("a", "fail", "max_visits: 2, on_error: b")}, ${call("b", "mark", "next: a")}]`,
    );
    expect([(await runSkill(skill)).error_type, marksOf(skill)]).toEqual(["LIMIT_REACHED", ["a", "b", "a@2", "b@2"]]);
  });
});

describe("every step type works in every container", () => {
  const model = { submit: async () => ({ value: "llm", sourceFormat: "test" }) };
  const leaves = {
    call: call("x", "value", "input: { value: call }"),
    llm: "{ id: x, type: llm, prompt: p.md, tool: { name: t }, output: { result: { schema: {} } } }",
    script:
      '{ id: x, type: script, command: { executable: node, args: [s.cjs, "${output.result}"] }, output: { result: "runs/{run_id}/xAT.json" } }',
    ask: "{ id: x, type: ask, question: What?, schema: { type: string } }",
    flow: "{ id: x, type: flow, skill: leaf }",
    for_each: `{ id: x, type: for_each, over: [for_each], steps: [${call("y", "value", 'input: { value: "${item}" }')}] }`,
    parallel: `{ id: x, type: parallel, lanes: { p: [${call("y", "value", "input: { value: parallel }")}] } }`,
  };
  const support = (directory) => ({
    [`${directory}/p.md`]: "Go",
    [`${directory}/s.cjs`]: `require("fs").writeFileSync(process.argv[2], '"script"')`,
    ...subSkill(`${directory}/leaf`, `steps: [${call("y", "value", "input: { value: flow }")}]`),
  });
  const containers = {
    for_each: (leaf) => only(each(leaf.replace("AT", "{index}"), "", "[0]"), support(".")),
    parallel: (leaf) => only(`{ id: both, type: parallel, lanes: { one: [${leaf}] } }`, support(".")),
    "a sub-skill": (leaf) =>
      only("{ id: sub, type: flow, skill: sub }", { ...subSkill("sub", `steps: [${leaf}]`), ...support("sub") }),
  };
  const cases = Object.keys(containers).flatMap((container) => Object.keys(leaves).map((type) => [type, container]));
  test.each(cases)("%s in %s", async (type, container) => {
    const skill = containers[container](leaves[type]);
    let result = await runSkill(skill, { runId: "r", model });
    if (type === "ask") result = await resumeRun(skill, { runId: "r", answer: "ask" });
    const leaf = { for_each: ["for_each"], parallel: { p: "parallel" } }[type] ?? type;
    expect(result.output).toEqual({ for_each: [leaf], parallel: { one: leaf } }[container] ?? leaf);
    expect(runtimeOf(skill, "r").result.status).toBe("success");
  });
});

test("a sub-skill has its own inputs, directory and run id, and a wrong input fails its step", async () => {
  const sub = `inputs: { schema: { properties: { n: { type: integer } }, required: [n] } }
returns: \${a.output.result}
steps: [${call("a", "echo", 'input: { n: "${user.input.n}" }, output: { result: "runs/{run_id}/a.json" }')}]`;
  const skill = only(
    each('{ id: sub, type: flow, skill: sub, input: { n: "${item}" } }', "on_item_error: collect"),
    subSkill("sub", sub),
  );
  const { output } = await runSkill(skill, { runId: "r", input: { items: [1, "2"] } });
  expect(output).toMatchObject([{ n: 1 }, { error: { code: "INVALID_INPUT" } }]);
  expect(readJson(skill, "sub/runs/r~each~0~sub/a.json")).toEqual({ n: 1 });
});

test("steps may have names that references also use, or that objects do", async () => {
  const skill = makeSkill(`returns: \${constructor.output.result}
steps:
  - ${call("run", "value", "input: { value: 1 }, next: input")}
  - ${call("input", "value", 'input: { value: "${run.output.result}" }, next: constructor')}
  - ${call("constructor", "echo", 'input: { toString: "${input.output.result}", id: "${run.id}" }')}`);
  expect((await runSkill(skill, { runId: "r" })).output).toEqual({ toString: 1, id: "r" });
});

test("files stay artifacts in the results of items, lanes and sub-skills, and text stays text", async () => {
  const write = (path) =>
    `{ id: w, type: script, command: { executable: node, args: [scripts/w.cjs, "\${output.result}"] }, output: { result: "runs/{run_id}/${path}" } }`;
  const script = 'require("fs").writeFileSync(process.argv[2], "Text of " + require("path").basename(process.argv[2]))';
  const skill = makeSkill(
    `steps:
  - { id: each, type: for_each, over: [a, b], steps: [${write("{index}.md")}], next: both }
  - id: both
    type: parallel
    next: read
    lanes:
      sub: [{ id: s, type: flow, skill: sub }]
      again: [{ id: e, type: for_each, over: "\${each.output.result}", steps: [${call("p", "value", 'input: { value: "${item}" }')}] }]
  - id: read
    type: llm
    prompt: p.md
    tool: { name: t }
    input: { all: "\${each.output.result}", one: "\${each.output.result.1}", lanes: "\${both.output.result}" }
    output: { o: { schema: {} } }`,
    {
      ...subSkill("sub", `returns: { page: "\${w.output.result}" }\nsteps: [${write("s.md")}]`),
      "scripts/w.cjs": script,
      "sub/scripts/w.cjs": script,
      "p.md": "Read",
    },
  );
  const { asks } = await runSkill(skill, { runId: "r", model: "caller" });
  expect(asks[0].input).toEqual({
    all: ["Text of 0.md", "Text of 1.md"],
    one: "Text of 1.md",
    lanes: { sub: { page: "Text of s.md" }, again: [0, 1].map((at) => join(realpathSync(skill), `runs/r/${at}.md`)) },
  });
});

test("a failure says which item it was in", async () => {
  const inner = each(call("a", "fail", 'input: { when: "${item}" }'), "", '"${item}"');
  const { failure } = await runSkill(makeSkill(`steps: [${each(inner)}]`), {
    input: { items: [[], [false, false, true]] },
  });
  expect(failure.details).toMatchObject({ step_id: "a", visit: "each/1/each/2/a" });
});
