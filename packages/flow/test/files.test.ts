import { existsSync, mkdirSync, readdirSync, renameSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { listRuns, resumeRun, runSkill } from "../src/index.js";
import {
  call,
  filesOf,
  flowFile,
  flowscript,
  makeSkill,
  readJson,
  readText,
  runtimeOf,
  scratch,
  writeFiles,
} from "./skills.js";

const writing = (path, files = {}) =>
  makeSkill(`steps: [${call("a", "echo", `input: { n: 1 }, output: { result: "${path}" }`)}]`, files);
const plain = () => writing("runs/{run_id}/a.json");

describe("a run's directory", () => {
  test("runs that start together each get their own", async () => {
    const skill = plain();
    const results = await Promise.all(Array.from({ length: 20 }, () => runSkill(skill)));
    expect(new Set(results.map(({ run_id }) => run_id)).size).toBe(20);
    expect(await listRuns(skill)).toHaveLength(20);
  });

  test("of several runs with one id, one proceeds and none is overwritten", async () => {
    const skill = plain();
    const outcomes = await Promise.allSettled([1, 2, 3].map(() => runSkill(skill, { runId: "r" })));
    expect(outcomes.map((outcome) => outcome.value?.status ?? outcome.reason.code).sort()).toEqual([
      "RUN_EXISTS",
      "RUN_EXISTS",
      "success",
    ]);
    const before = filesOf(skill);
    expect((await flowscript(["run", "--skill", skill, "--run-id", "r", "--request", "x"])).status).toBe(2);
    expect(filesOf(skill)).toEqual(before);
    expect(readdirSync(join(skill, "runs/r/runtime"))).toEqual([
      "result.json",
      "skill_agent_context.json",
      "trace.jsonl",
    ]);
  });

  test.each(["../x", "a/b", "a\\b", "..", ".hidden", "", "/tmp/x", "a~b", "x".repeat(101)])(
    "the id %j is refused before any write",
    async (runId) => {
      const skill = plain();
      const before = filesOf(dirname(skill));
      await expect(runSkill(skill, { runId })).rejects.toMatchObject({ exitCode: 2, argument: "--run-id" });
      await expect(resumeRun(skill, { runId })).rejects.toMatchObject({ exitCode: 2 });
      expect(filesOf(dirname(skill))).toEqual(before);
    },
  );
});

describe("what is written stays in the skill and spares its files", () => {
  test.each([
    ["runs", "runs/{run_id}/a.json", ""],
    ["out", "out/{run_id}.json", ""],
    ["out.json", "out.json", "not-there.json"],
  ])("%s as a link out of the skill is refused before any write", async (link, path, target) => {
    const [skill, outside] = [writing(path), scratch()];
    symlinkSync(join(outside, target), join(skill, link));
    await expect(runSkill(skill)).rejects.toMatchObject({ code: "UNSAFE_PATH" });
    expect([readdirSync(outside), link === "runs" || !existsSync(join(skill, "runs"))]).toEqual([[], true]);
  });

  test.each([
    ...[
      "FLOWSCRIPT.md",
      "skill.md",
      "./scripts/fns.mjs",
      "scripts/new.mjs",
      "runs/{run_id}/../../SKILL.md",
      ".git/config",
    ],
    ...["runs/{run_id}/runtime/trace.jsonl", "../x.json", "/tmp/x.json", "notes.txt", "alias/fns.mjs"],
  ])("the output path %s is refused before any write", async (path) => {
    const skill = writing(path, { "notes.txt": "mine" });
    symlinkSync("scripts", join(skill, "alias"));
    const before = filesOf(dirname(skill));
    await expect(runSkill(skill)).rejects.toMatchObject({ exitCode: 4 });
    expect(filesOf(dirname(skill))).toEqual(before);
  });

  test("an output outside runs/ may be written again by a later run", async () => {
    const skill = writing("out/a.json");
    expect([(await runSkill(skill)).status, (await runSkill(skill)).status]).toEqual(["success", "success"]);
  });

  test("a link that a step makes is not followed out of the skill", async () => {
    const outside = scratch();
    const skill = makeSkill(
      `steps:
  - { id: a, type: script, command: { executable: node, args: [scripts/link.cjs, ${outside}, "runs/{run_id}/out"] }, next: b }
  - ${call("b", "echo", 'output: { result: "runs/{run_id}/out/b.json" }')}`,
      { "scripts/link.cjs": 'require("fs").symlinkSync(...process.argv.slice(2))' },
    );
    expect([(await runSkill(skill)).error_type, readdirSync(outside)]).toEqual(["UNSAFE_PATH", []]);
  });
});

describe("--work-dir", () => {
  test("leaves the skill untouched, and is where its runs are found and resumed", async () => {
    const skill = makeSkill(
      `steps:\n  - { id: ok, type: ask, question: Go?, approval: true, next: a }\n  - ${call("a", "mark", 'output: { result: "runs/{run_id}/a.json" }')}`,
    );
    const [before, workDir] = [filesOf(skill), join(scratch(), "work")];
    const waiting = await flowscript([
      "run",
      "--skill",
      skill,
      "--run-id",
      "r",
      "--request",
      "x",
      "--work-dir",
      workDir,
    ]);
    expect(waiting.error.hint).toContain(`--work-dir ${workDir}`);
    expect([await listRuns(skill), await listRuns(skill, { workDir })]).toMatchObject([
      [],
      [{ run_id: "r", status: "needs_input", asks: 1 }],
    ]);
    const result = await resumeRun(skill, { runId: "r", workDir, answer: true });
    expect([result.work_dir, readJson(workDir, result.primary_artifact)]).toEqual([workDir, "a"]);
    expect(filesOf(skill)).toEqual(before);
  });

  test("gives each skill of one name its own copy, and a skill that has moved keeps its runs", async () => {
    const workDir = scratch();
    const skills = [plain(), plain(), plain()];
    const copies = [];
    for (const skill of skills) copies.push((await runSkill(skill, { workDir, runId: "r" })).work_dir);
    expect(new Set(copies).size).toBe(3);
    const moved = join(scratch(), "skill");
    renameSync(skills[0], moved);
    expect(await listRuns(moved, { workDir })).toMatchObject([{ run_id: "r" }]);
  });

  test("follows edits to the skill, and overwrites nothing of the user's", async () => {
    const [skill, workDir] = [
      makeSkill(`returns: \${a.output.result}\nsteps: [${call("a", "value", "input: { value: 1 }")}]`),
      scratch(),
    ];
    writeFiles(workDir, { "SKILL.md": "mine" });
    expect(await runSkill(skill, { workDir })).toMatchObject({ output: 1, work_dir: join(workDir, "skill") });
    writeFiles(skill, { "scripts/fns.mjs": "export const value = () => 2" });
    expect([(await runSkill(skill, { workDir })).output, readText(workDir, "SKILL.md")]).toEqual([2, "mine"]);
  });
});

describe("bad input gets one envelope", () => {
  const schema = "inputs: { schema: { properties: { n: { type: integer } }, additionalProperties: false } }";
  test.each([
    ["no skill there", { skill: "nowhere" }, 3, "SKILL_NOT_FOUND"],
    ["bad YAML", { "FLOWSCRIPT.md": flowFile("steps: [a: b: c") }, 4, "INVALID_FLOW"],
    ["bad JSON", { "in.json": "{n: 1}" }, 3, "INVALID_JSON"],
    ["an empty file", { "in.json": "" }, 3, "INVALID_JSON"],
    ["no input file", { input: "gone.json" }, 3, "FILE_NOT_FOUND"],
    ["a directory for input", { input: "scripts" }, 3, "FILE_ERROR"],
    ["a list for input", { "in.json": [] }, 3, "INVALID_INPUT"],
    ["null for input", { "in.json": null }, 3, "INVALID_INPUT"],
    ["a wrong type", { "in.json": { n: "1" } }, 3, "INVALID_INPUT"],
    ["an unknown field", { "in.json": { m: 1 } }, 3, "INVALID_INPUT"],
    ["deep nesting", { "in.json": `{"n":${"[".repeat(50_000)}${"]".repeat(50_000)}}` }, 3, "INPUT_TOO_LARGE"],
  ])("%s", async (_, { skill = ".", input = "in.json", ...files }, exit, code) => {
    const cwd = makeSkill(`${schema}\nsteps: [${call("a", "echo")}]`, { "in.json": {}, ...files });
    const { status, stdout, stderr, error } = await flowscript(["run", "--skill", skill, "--input-json", input], {
      cwd,
    });
    expect([status, error.code, stdout, stderr.trim().split("\n").length]).toEqual([exit, code, "", 1]);
    expect(existsSync(join(cwd, "runs"))).toBe(false);
  });
});

test("a BOM and CRLF in every file change nothing", async () => {
  const flow = `inputs: { schema: in.schema.json }\nreturns: \${a.output.result}\nsteps:\n  - ${call("a", "echo", 'input: { n: "${user.input.n}" }')}`;
  const skill = makeSkill(flow, { "in.schema.json": "{\n}", "in.json": '{\n"n": 9007199254740993}' });
  writeFiles(
    skill,
    Object.fromEntries(
      Object.entries(filesOf(skill)).map(([name, text]) => [name, `\ufeff${text.replaceAll("\n", "\r\n")}`]),
    ),
  );
  const { stdout, stderr } = await flowscript(["run", "--skill", ".", "--input-json", "in.json"], { cwd: skill });
  expect([stdout, stderr]).toEqual([expect.stringContaining('"output":{"n":9007199254740993}'), ""]);
});

test("a path input is the caller's file, and a default is filled in", async () => {
  const properties = "{ file: { format: path }, more: { items: { $ref: '#/$defs/p' } }, name: {}, n: { default: 3 } }";
  const skill = makeSkill(
    `inputs: { schema: { properties: ${properties}, $defs: { p: { format: path } } } }\nreturns: \${user.input}\nsteps: [${call("a", "echo")}]`,
  );
  const cwd = join(scratch(), "here");
  mkdirSync(cwd);
  const { output } = await runSkill(skill, { cwd, input: { file: "a.csv", more: ["../b"], name: "a.csv" } });
  expect(output).toEqual({ file: join(cwd, "a.csv"), more: [join(cwd, "../b")], name: "a.csv", n: 3 });
});

test.each([
  [{ LC_ALL: "zh_CN.UTF-8" }, undefined, "zh"],
  [{ LANG: "zh_TW" }, undefined, "zh"],
  [{ LC_ALL: "de_DE", LANG: "zh_CN" }, undefined, "en"],
  [{ LC_ALL: "zh_CN", MINIMAL_FLOWSCRIPT_AGENT_LANG: "en" }, undefined, "en"],
  [{ MINIMAL_FLOWSCRIPT_AGENT_LANG: "en" }, "zh", "zh"],
])("with %j and the option %s the language is %s", async (env, language, expected) => {
  expect((await runSkill(plain(), { env: { ...env, KIT_HOME: process.env.KIT_HOME }, language })).language).toBe(
    expected,
  );
});

test("a long run's context is the same whether it is written as the run goes or from its journal", async () => {
  const skill = makeSkill(
    `steps: [{ id: each, type: for_each, over: "\${user.input.items}", concurrency: 8, steps: [${call("a", "echo", 'idempotent: true, input: { n: "${item}" }')}] }]`,
  );
  await runSkill(skill, { runId: "r", input: { items: [...Array(1000).keys()] } });
  const { context, calls } = runtimeOf(skill, "r");
  expect(calls.map(({ result }) => result.value.n)).toEqual([...Array(1000).keys()]);
  writeFiles(skill, { "runs/r/runtime/skill_agent_context.json.part": "left by a process that was killed" });
  await resumeRun(skill, { runId: "r" });
  expect(runtimeOf(skill, "r").context).toEqual(context);
  expect(readdirSync(join(skill, "runs/r/runtime")).filter((name) => name.endsWith(".part"))).toEqual([]);
});
