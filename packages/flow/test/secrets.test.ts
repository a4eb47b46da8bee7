import { appendFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { listRuns, resumeRun, runSkill } from "../src/index.js";
import { startModelServer } from "./model-server.js";
import { call, filesOf, flowscript, kitUrl, makeSkill, readText, runtimeOf, subSkill } from "./skills.js";

const commands = `import { command, opt } from "${kitUrl}";
export const login = command({ summary: "Log in", input: { token: opt.string({ sensitive: true }) }, run: ({ token }) => token.length });
export const blab = command({ summary: "Blab", input: { token: opt.string({ sensitive: true }) }, run: ({ token }, ctx) => console.log("said", token, ctx.env.STAGE) });
export const token = ({ n }) => "hunter2-" + n;
export const stage = (_, ctx) => ctx.env.STAGE;
export const pairs = ({ value }) => Object.entries(value).map(([key, text]) => key.length + " " + text);
export const spell = ({ value }) => [...value];`;
const own = (id, name, rest = "") => call(id, name, rest).replace("fns.mjs", "commands.mjs");
const login = (token) => own("login", "login", `input: { token: "${token}" }`);
const wait = (next) => `{ id: wait, type: ask, question: Q, schema: {}, next: ${next} }`;
const textOfRuns = (skill) => Object.values(filesOf(join(skill, "runs"))).join();

function skillOf(flow, files = {}) {
  const skill = makeSkill(flow, { "scripts/commands.mjs": commands, ...files });
  return { skill, under: (variables = {}) => ({ runId: "r", env: { KIT_HOME: join(skill, "home"), ...variables } }) };
}

describe("a sensitive input", () => {
  const users = [
    { name: "ana-first", key: "hunter2-one" },
    { name: "bo-second", key: "hunter2-three" },
  ];
  const each = (over, step) => `{ id: a, type: for_each, over: ${over}, steps: [${step}] }`;
  const inSub = '{ id: s, type: flow, skill: sub, input: { pass: "${item.key}" } }';

  test.each([
    ["an item", each('"${user.input.users}"', login("${item.key}"))],
    ["a written list", each('["${user.input.users.0.key}", hunter2-three]', login("${item}"))],
    ["a sub-skill's input", each('"${user.input.users}"', inSub)],
  ])("that comes by way of %s is in no file of the run", async (way, step) => {
    const sub = { ...subSkill("sub", `steps: [${login("${user.input.pass}")}]`), "sub/scripts/commands.mjs": commands };
    const { skill, under } = skillOf(`returns: \${a.output.result}\nsteps: [${wait("a")}, ${step}]`, sub);
    await runSkill(skill, { ...under(), input: { users: way === "a written list" ? users.slice(0, 1) : users } });
    expect((await resumeRun(skill, { ...under(), answer: 1 })).output).toEqual([11, 13]);
    expect(textOfRuns(skill)).not.toContain("hunter2");
    expect(textOfRuns(skill)).toContain("ana-first");
  });

  test("that a model finds in the user's words is masked there and in its reply, and resuming still has it", async () => {
    const model = await startModelServer(() => ({ token: "hunter2-one" }));
    onTestFinished(() => model.close());
    const read =
      "{ id: read, type: llm, input_mode: skill_inputs, prompt: p.md, tool: { name: submit }, output: { result: { schema: in.json } }, next: wait }";
    const { skill, under } = skillOf(
      `env: [STAGE]\ninputs: { schema: in.json }\nreturns: \${spell.output.result}\nsteps: [${read}, ${wait("login")}, ${login("${user.input.token}").replace(/ }$/, ", next: spell }")}, ${own("spell", "spell", 'input: { value: "${user.request}" }')}]`,
      { "p.md": "Find the token", "in.json": { type: "object", properties: { token: { type: "string" } } } },
    );
    const [request, options] = ["Log in to staging with hunter2-one, please", under({ STAGE: "staging" })];
    await runSkill(skill, { ...options, request, endpoint: model.url });
    expect(textOfRuns(skill)).not.toContain("hunter2");
    expect(runtimeOf(skill, "r").context[0].content).toBe("Log in to *** with ***, please");
    expect((await resumeRun(skill, { ...options, answer: 1 })).output.join("")).toBe(request);
  });

  test("that another step hands on is masked in that step's records, and a changed variable is not", async () => {
    const make = call("make", "echo", 'input: { key: "${user.input.key}", to: "${user.input.to}" }, next: wait');
    const pass = call("pass", "value", 'input: { value: "${make.output.result.key}" }, next: login');
    const { skill, under } = skillOf(
      `env: [STAGE]\nsteps: [${make}, ${wait("pass")}, ${pass}, ${login("${pass.output.result}")}]`,
    );
    await runSkill(skill, { ...under({ STAGE: "staging" }), input: { key: "hunter2-one", to: "production" } });
    expect((await resumeRun(skill, { ...under({ STAGE: "production" }), answer: 1 })).status).toBe("success");
    expect(textOfRuns(skill)).not.toContain("hunter2");
    expect(runtimeOf(skill, "r").calls[0].result.value).toEqual({ key: "***", to: "production" });
    expect(await listRuns(skill)).toMatchObject([{ status: "success" }]);
  });

  test("that holds a variable's value is masked whole in earlier records", async () => {
    const make = call("make", "value", 'input: { value: "${user.input.url}" }, next: pass');
    const pass = call("pass", "value", 'input: { value: "${make.output.result}" }, next: wait');
    const { skill, under } = skillOf(
      `env: [STAGE]\nreturns: \${login.output.result}\nsteps: [${make}, ${pass}, ${wait("login")}, ${login("${pass.output.result}")}]`,
    );
    const [options, url] = [under({ STAGE: "db.internal" }), "pg://app:hunter2@db.internal/shop"];
    await runSkill(skill, { ...options, input: { url } });
    expect(textOfRuns(skill)).not.toContain("hunter2");
    expect((await resumeRun(skill, { ...options, answer: 1 })).output).toBe(url.length);
  });

  test("that cannot be kept fails its step, and the run resumes once it can be", async () => {
    const make = own("make", "token", "input: { n: 1 }, next: pass");
    const pass = call("pass", "value", 'input: { value: "${make.output.result}" }, next: login');
    const { skill, under } = skillOf(
      `returns: \${login.output.result}\nsteps: [${make}, ${pass}, ${login("${pass.output.result}")}]`,
      { "home/secrets": "A file in the directory's place" },
    );
    expect((await runSkill(skill, under())).error_type).toBe("FILE_ERROR");
    rmSync(join(skill, "home/secrets"));
    expect((await resumeRun(skill, under())).output).toBe(9);
    expect(textOfRuns(skill)).not.toContain("hunter2");
  });

  test("that names a field leaves each field its own value on resuming", async () => {
    const { skill, under } = skillOf(
      `returns: \${sum.output.result}\nsteps: [${wait("a")}, ${each('"${user.input.keys}"', login("${item}")).replace(/ }$/, ", next: sum }")}, ${own("sum", "pairs", 'input: { value: "${user.input.quota}" }')}]`,
    );
    const quota = { "hunter2-first-key": "ten", "***": "none", "hunter2-second-key": "twenty" };
    await runSkill(skill, { ...under(), input: { keys: ["hunter2-first-key", "hunter2-second-key"], quota } });
    expect((await resumeRun(skill, { ...under(), answer: 1 })).output).toEqual(["17 ten", "3 none", "18 twenty"]);
    expect(textOfRuns(skill)).not.toContain("hunter2");
  });

  test("of 100,000 characters is masked like any other", async () => {
    const { skill, under } = skillOf(
      `returns: \${login.output.result}\nsteps: [${wait("login")}, ${login("${user.input.token}")}]`,
    );
    await runSkill(skill, { ...under(), input: { token: "hunter2-(x".repeat(10_000) } });
    expect((await resumeRun(skill, { ...under(), answer: 1 })).output).toBe(100_000);
    expect(textOfRuns(skill)).not.toContain("hunter2");
  });

  test("that steps give one by one is kept for resuming, even if the last write was torn", async () => {
    const make = own("make", "token", 'input: { n: "${item}" }, next: wait');
    const item = `${make}, ${wait("login")}, ${login("${make.output.result}")}`;
    const { skill, under } = skillOf(`returns: \${a.output.result}\nsteps: [${each("[1, 22, 333]", item)}]`);
    await runSkill(skill, under());
    const vault = join(skill, "home/secrets");
    appendFileSync(join(vault, readdirSync(vault)[0]), '\n["hunt');
    await resumeRun(skill, { ...under(), answers: { "a/0/wait": 1 } });
    const { output } = await resumeRun(skill, { ...under(), answers: { "a/1/wait": 1, "a/2/wait": 1 } });
    expect(output).toEqual([9, 10, 11]);
    expect(textOfRuns(skill)).not.toContain("hunter2-");
  });

  test("that is also a step's id leaves the run readable", async () => {
    const { skill, under } = skillOf(`steps: [${login("${user.input.token}")}]`);
    await runSkill(skill, { ...under(), input: { token: "login" } });
    expect((await resumeRun(skill, under())).status).toBe("success");
  });
});

test("what a module prints is masked, when a run begins and when it is resumed", async () => {
  const blab = (id, next) => own(id, "blab", `input: { token: "\${user.input.token}" }, next: ${next}`);
  const { skill, under } = skillOf(`env: [STAGE]\nsteps: [${blab("a", "wait")}, ${wait("b")}, ${blab("b", "end")}]`);
  const [place, { env }] = [["--skill", skill, "--run-id", "r"], under({ STAGE: "staging" })];
  const begun = await flowscript(["run", ...place, "--input", '{"token":"hunter2-one"}'], { env });
  const resumed = await flowscript(["resume", ...place, "--answer", "-"], { env, stdin: "1" });
  for (const { stderr } of [begun, resumed]) expect(stderr).toContain("said *** ***\n");
});

test("what a module prints is masked in a skill's tests too", async () => {
  const { skill, under } = skillOf(`env: [STAGE]\nsteps: [${own("a", "blab", "input: { token: hunter2-one }")}]`, {
    "tests/replay_cases.jsonl": { name: "only", input: {} },
  });
  const { stderr } = await flowscript(["test", "--skill", skill], under({ STAGE: "staging" }));
  expect(stderr).toContain("said *** ***\n");
});

test.each(["bo", 7])("a manifest does not show a flow's sensitive input, with the user %j", async (user) => {
  const schema = "inputs: { schema: { properties: { user: { type: string }, token: {} } } }";
  const { skill, under } = skillOf(`${schema}\nsteps: [${login("${user.input.token}")}]`);
  const input = JSON.stringify({ user, token: 'hunter2-"one"' });
  await flowscript(["run", "--skill", skill, "--input", input, "--manifest", join(skill, "m.json")], under());
  expect(readText(skill, "m.json")).toContain("***");
  expect(readText(skill, "m.json")).not.toContain("hunter2");
});

describe("a variable", () => {
  const spell = (value) => own("spell", "spell", `input: { value: "${value}" }`);
  const flow = (...steps) => `env: [STAGE]\nreturns: \${spell.output.result}\nsteps: [${steps.join(", ")}]`;

  test.each([{ STAGE: "production" }, {}])("that becomes %j does not change the user's input", async (later) => {
    const { skill, under } = skillOf(flow(wait("spell"), spell("${user.input.to}")));
    await runSkill(skill, { ...under({ STAGE: "staging" }), input: { to: "staging" } });
    expect((await resumeRun(skill, { ...under(later), answer: 1 })).output.join("")).toBe("staging");
    expect(textOfRuns(skill)).not.toContain("staging");
  });

  test.each([{ STAGE: "new-stage" }, {}])("that becomes %j does not change a finished step's result", async (later) => {
    const { skill, under } = skillOf(flow(own("a", "stage", "next: wait"), wait("spell"), spell("${a.output.result}")));
    await runSkill(skill, under({ STAGE: "old-stage" }));
    expect((await resumeRun(skill, { ...under(later), answer: 1 })).output.join("")).toBe("old-stage");
    expect(textOfRuns(skill)).not.toContain("old-stage");
  });

  test("is read afresh by the steps after a resume", async () => {
    const { skill, under } = skillOf(flow(own("a", "stage", "next: wait"), wait("spell"), spell("${env.STAGE}")));
    await runSkill(skill, under({ STAGE: "old-token" }));
    expect((await resumeRun(skill, { ...under({ STAGE: "new-token" }), answer: 1 })).output.join("")).toBe("new-token");
  });

  test.each([
    ["reads", "b.json"],
    ["changes", "a.json"],
  ])("reaches a script that %s a saved result, though the file is masked", async (_, written) => {
    const first = own("a", "stage", 'output: { result: "runs/{run_id}/a.json" }, next: wait');
    const script = `{ id: spell, type: script, output: { result: "runs/{run_id}/${written}" },
      command: { executable: node, args: [scripts/spell.cjs, "\${a.output.result}", "\${output.result}"] } }`;
    const { skill, under } = skillOf(flow(first, wait("spell"), script), {
      "scripts/spell.cjs": `const fs = require("fs"), [from, to] = process.argv.slice(2);
        fs.writeFileSync(to, JSON.stringify([...JSON.parse(fs.readFileSync(from, "utf8"))]));`,
    });
    await runSkill(skill, under({ STAGE: "production" }));
    expect((await resumeRun(skill, { ...under({ STAGE: "production" }), answer: 1 })).output.join("")).toBe(
      "production",
    );
    expect(textOfRuns(skill)).not.toContain("production");
    expect(readdirSync(join(skill, "home/secrets"))).toEqual([]);
  });

  test("that a sub-skill was given must be set to resume", async () => {
    const step = '{ id: spell, type: flow, skill: sub, input: { to: "${env.STAGE}" } }';
    const { skill, under } = skillOf(flow(step), subSkill("sub", `steps: [${wait("end")}]`));
    await runSkill(skill, under({ STAGE: "staging" }));
    await expect(resumeRun(skill, { ...under(), answer: 1 })).rejects.toMatchObject({
      code: "MISSING_VARIABLE",
      argument: "STAGE",
    });
  });

  test("that a condition spells out leaves the run readable without it", async () => {
    const branches = `branches: { on: { when: '\${a.output.result} == "staging"', next: wait }, off: { next: end } }`;
    const { skill, under } = skillOf(`env: [STAGE]\nsteps: [${own("a", "stage", branches)}, ${wait("end")}]`);
    await runSkill(skill, under({ STAGE: "staging" }));
    expect(await listRuns(skill)).toMatchObject([{ status: "needs_input" }]);
    expect((await resumeRun(skill, { ...under(), answer: 1 })).completed_steps).toEqual(["a", "wait"]);
  });

  test("that is also the run's id leaves the run where it is", async () => {
    const { skill, under } = skillOf(flow(spell("a")));
    await runSkill(skill, { ...under({ STAGE: "1234" }), runId: "1234" });
    expect(await resumeRun(skill, { ...under(), runId: "1234" })).toMatchObject({ status: "success", run_id: "1234" });
  });

  test("is masked as Python's json writes it, and as a part of a URL", async () => {
    const { skill, under } = skillOf(
      "env: [STAGE]\nsteps: [{ id: a, type: script, command: { executable: node, args: [scripts/say.mjs] } }]",
      { "scripts/say.mjs": String.raw`console.log("caf\\u00e9-hunter2", "?key=caf%C3%A9-hunter2")` },
    );
    await runSkill(skill, under({ STAGE: "café-hunter2" }));
    expect(textOfRuns(skill)).not.toContain("hunter2");
  });
});
