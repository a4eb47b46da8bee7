import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readRun, resumeRun, runSkill } from "../src/index.js";
import { hasPython } from "./invoice-skill.js";
import {
  bin,
  call,
  filesOf,
  flowscript,
  makeSkill,
  marksOf,
  readText,
  scratch,
  subSkill,
  writeFiles,
} from "./skills.js";

const approval = (rest) => `{ id: ok, type: ask, question: "Ship \${user.request}?", approval: true, ${rest} }`;
const word = (id, rest = "") => `{ id: ${id}, type: ask, question: Which word?, schema: { type: string }, ${rest} }`;
const gated = (step = call("ship", "mark")) => makeSkill(`steps: [${approval("next: ship")}, ${step}]`);
const runId = "r";
const idsOf = ({ asks }) => asks?.map(({ id }) => id);

test.each([["--json"], ["--human"]])("with no terminal attached an ask is exit 5 under %s", async (mode) => {
  const skill = gated();
  const { status, stdout } = await flowscript(["run", "--skill", skill, "--run-id", runId, "--request", "v2", mode], {
    stdin: "y\n",
  });
  expect([status, stdout, marksOf(skill)]).toEqual([5, "", []]);
  expect((await readRun(skill, { runId })).asks).toEqual([
    { id: "ok", question: "Ship v2?", schema: { type: "boolean" } },
  ]);
});

test("with no terminal attached, --human shows each ask's input, and the ids of several", async () => {
  const ask = '{ id: ok, type: ask, question: Add?, approval: true, input: { title: "${item}" } }';
  const shown = async (over) => {
    const skill = makeSkill(`steps: [{ id: each, type: for_each, over: ${over}, steps: [${ask}] }]`);
    return (await flowscript(["run", "--skill", skill, "--input", "{}", "--human"])).stderr;
  };
  expect(await shown("[Tea]")).toMatch(
    /error: Add\? \[true\/false\]\n {2}\{\n {4}"title": "Tea"\n {2}\}\n.*--answer FILE/,
  );
  expect(await shown("[Tea, Milk]")).toMatch(/2 asks.*each\/0\/ok: Add\?.*Tea.*each\/1\/ok: Add\?.*Milk.*--ask ID/s);
});

test("a path in an answer is the answering caller's file, at any depth", async () => {
  const path = "{ type: string, format: path }";
  const skill = makeSkill(`
returns: ["\${one.output.result}", "\${more.output.result}"]
steps:
  - { id: one, type: ask, question: Where?, schema: ${path}, next: more }
  - { id: more, type: ask, question: And?, schema: { properties: { files: { items: ${path} } } } }`);
  const [first, second] = [scratch(), scratch()];
  await runSkill(skill, { runId });
  await resumeRun(skill, { runId, cwd: first, answer: "out.txt" });
  const { output } = await resumeRun(skill, { runId, cwd: second, answer: { files: ["a", first], name: "a" } });
  expect(output).toEqual([join(first, "out.txt"), { files: [join(second, "a"), first], name: "a" }]);
});

test.skipIf(!hasPython)("at a terminal, --human asks in place until the answer is valid", () => {
  const skill = makeSkill(
    `returns: \${n.output.result}\nsteps: [${approval("next: n")}, { id: n, type: ask, question: How many?, schema: { type: integer } }]`,
  );
  const typist = `
import os, pty, sys
pid, terminal = pty.fork()
if pid == 0: os.execv(sys.argv[1], sys.argv[1:])
replies, seen = [(b"[y/n]", b"y\\n"), (b"[integer]", b"few\\n"), (b"[integer]", b"3\\n")], b""
try:
    while piece := os.read(terminal, 4096):
        sys.stdout.buffer.write(piece); seen += piece
        if replies and replies[0][0] in seen: os.write(terminal, replies.pop(0)[1]); seen = b""
except OSError: pass
sys.exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))`;
  const { status, stdout } = spawnSync(
    "python3",
    ["-c", typist, process.execPath, bin, "run", "--skill", skill, "--request", "v2", "--human"],
    { encoding: "utf8", timeout: 100_000 },
  );
  expect([status, stdout]).toEqual([0, expect.stringMatching(/Ship v2\?.*not valid JSON.*Output: 3/s)]);
});

describe("an approval", () => {
  test("that is refused does not run the next step, and resuming asks again", async () => {
    const skill = gated();
    await runSkill(skill, { runId });
    const refused = await flowscript(["resume", "--skill", skill, "--run-id", runId, "--answer", "-"], {
      stdin: "false",
    });
    expect([refused.status, refused.error.code]).toEqual([1, "REJECTED"]);
    await expect(resumeRun(skill, { runId, answer: true })).rejects.toMatchObject({ code: "NO_OPEN_ASK", exitCode: 2 });
    expect([idsOf(await resumeRun(skill, { runId })), marksOf(skill)]).toEqual([["ok@2"], []]);
  });

  test("that a branch reads may be refused without ending the run", async () => {
    const branches = 'branches: { go: { when: "${ok.output.result}", next: ship }, stay: { next: tell } }';
    const skill = makeSkill(`steps: [${approval(branches)}, ${call("ship", "mark")}, ${call("tell", "mark")}]`);
    await runSkill(skill, { runId });
    expect([(await resumeRun(skill, { runId, answer: false })).status, marksOf(skill)]).toEqual(["success", ["tell"]]);
  });

  test.each(["true", 1, null, { ok: true }])(
    "takes no %j for a boolean, and stays open with nothing written",
    async (answer) => {
      const skill = gated();
      await runSkill(skill, { runId });
      const before = filesOf(skill);
      await expect(resumeRun(skill, { runId, answer })).rejects.toMatchObject({ code: "INVALID_ANSWER" });
      expect(filesOf(skill)).toEqual(before);
    },
  );

  test.each([
    ["FLOWSCRIPT.md", (text) => text.replace("export: mark", "export: mark, input: { value: other }")],
    ["scripts/fns.mjs", (text) => `${text}// changed`],
  ])("does not cover an edit to %s while it waits", async (file, edit) => {
    const skill = gated();
    await runSkill(skill, { runId });
    writeFiles(skill, { [file]: edit(readText(skill, file)) });
    await expect(resumeRun(skill, { runId, answer: true })).rejects.toMatchObject({
      code: "SKILL_CHANGED",
      details: { changed: [file] },
    });
    expect([idsOf(await resumeRun(skill, { runId, answer: true, acceptChanges: true })), marksOf(skill)]).toEqual([
      ["ok@2"],
      [],
    ]);
    expect([(await resumeRun(skill, { runId, answer: true })).status, marksOf(skill)]).toEqual(["success", ["ship"]]);
  });

  test("that was given and not yet acted on is asked again after an edit", async () => {
    const skill = gated(call("ship", "fail"));
    await runSkill(skill, { runId });
    expect((await resumeRun(skill, { runId, answer: true })).status).toBe("failed");
    writeFiles(skill, { "FLOWSCRIPT.md": readText(skill, "FLOWSCRIPT.md").replace("export: fail", "export: mark") });
    expect(idsOf(await resumeRun(skill, { runId, acceptChanges: true }))).toEqual(["ok:1"]);
    expect((await resumeRun(skill, { runId, answer: false })).error_type).toBe("REJECTED");
    expect([idsOf(await resumeRun(skill, { runId })), marksOf(skill)]).toEqual([["ok:1"], ["ship"]]);
    expect([(await resumeRun(skill, { runId, answer: true })).status, marksOf(skill)]).toEqual([
      "success",
      ["ship", "ship"],
    ]);
  });

  test.each([
    ["in a sub-skill", `{ id: sub, type: flow, skill: sub, next: ship }, ${call("ship", "fail")}`, "sub/ok:1"],
    [
      "some steps before a destructive call",
      `${approval("next: prepare")}, ${call("prepare", "echo", "next: each")},
       { id: each, type: for_each, over: [1], steps: [${call("ship", "fail", "yes: true")}] }`,
      "ok:1",
    ],
  ])("that was given %s is asked again after an edit too", async (_, steps, id) => {
    const skill = makeSkill(`steps: [${steps}]`, subSkill("sub", `steps: [${approval("")}]`));
    await runSkill(skill, { runId });
    await resumeRun(skill, { runId, answer: true });
    writeFiles(skill, { "scripts/fns.mjs": `${readText(skill, "scripts/fns.mjs")}// changed` });
    expect(idsOf(await resumeRun(skill, { runId, acceptChanges: true }))).toEqual([id]);
  });

  test("still holds after an edit to prose or layout", async () => {
    const skill = gated();
    await runSkill(skill, { runId });
    writeFiles(skill, {
      "FLOWSCRIPT.md": `# Title\n\n${readText(skill, "FLOWSCRIPT.md").replace("steps:", "# A comment\nsteps:")}`,
      "SKILL.md": "",
    });
    expect((await resumeRun(skill, { runId, answer: true })).status).toBe("success");
  });
});

test("items wait each with an id of its own, and only the one answered goes on", async () => {
  const skill = makeSkill(`returns: \${each.output.result}
steps: [{ id: each, type: for_each, over: [a, b, c], steps: [${word("w")}, ${call("use", "mark", 'input: { value: "${item}-${w.output.result}" }')}] }]`);
  expect(idsOf(await runSkill(skill, { runId }))).toEqual(["each/0/w", "each/1/w", "each/2/w"]);
  await expect(resumeRun(skill, { runId, answer: "x" })).rejects.toMatchObject({
    exitCode: 2,
    message: expect.stringMatching(/3 asks are open/),
  });
  expect(idsOf(await resumeRun(skill, { runId, answer: "x", ask: "each/1/w" }))).toEqual(["each/0/w", "each/2/w"]);
  expect(marksOf(skill)).toEqual(["each/1/use"]);
  await expect(resumeRun(skill, { runId, answer: "x", ask: "each/1/w" })).rejects.toMatchObject({
    code: "NO_OPEN_ASK",
  });
  const { json } = await flowscript(["resume", "--skill", skill, "--run-id", runId, "--answers", "-"], {
    stdin: '{"each/2/w": "z", "each/0/w": "y"}',
  });
  expect(json.output).toEqual(["a-y", "b-x", "c-z"]);
});

test("a sub-skill's two asks, and a loop's, each take their own answer", async () => {
  const sub = `returns: "\${one.output.result} \${two.output.result}"\nsteps: [${word("one", "next: two")}, ${word("two")}]`;
  const again = 'max_visits: 2, branches: { again: { when: "${visit} == 1", next: sub }, out: { next: end } }';
  const skill = makeSkill(
    `returns: \${sub.output.result}\nsteps: [{ id: sub, type: flow, skill: sub, ${again} }]`,
    subSkill("sub", sub),
  );
  let result = await runSkill(skill, { runId });
  const asked = [];
  for (const answer of ["a", "b", "c", "d"]) {
    asked.push(...idsOf(result));
    result = await resumeRun(skill, { runId, answer });
  }
  expect([asked, result.output]).toEqual([["sub/one", "sub/two", "sub@2/one", "sub@2/two"], "c d"]);
});

test("a sub-skill asks for the inputs that it lacks", async () => {
  const sub = `inputs: { schema: { required: [n] } }\nreturns: \${user.input}\nsteps: [${call("a", "echo")}]`;
  const skill = makeSkill(
    'returns: ${sub.output.result}\nsteps: [{ id: sub, type: flow, skill: sub, input: { n: "${user.input.n}", m: 1 } }]',
    subSkill("sub", sub),
  );
  expect(idsOf(await runSkill(skill, { runId }))).toEqual(["sub/input:1"]);
  expect((await resumeRun(skill, { runId, answer: { n: 2 } })).output).toEqual({ n: 2, m: 1 });
});

test("resuming a run that waits or has succeeded changes nothing", async () => {
  const skill = gated();
  for (const first of [() => runSkill(skill, { runId }), () => resumeRun(skill, { runId, answer: true })]) {
    const [result, before] = [await first(), filesOf(skill)];
    expect([await resumeRun(skill, { runId }), filesOf(skill)]).toEqual([result, before]);
  }
  await expect(resumeRun(skill, { runId, answer: true })).rejects.toMatchObject({ code: "NO_OPEN_ASK" });
});

test("of several resumes at once one proceeds, and the step runs once", async () => {
  const skill = gated(call("ship", "sleep", "input: { seconds: 0.5 }"));
  await runSkill(skill, { runId });
  const resume = () => flowscript(["resume", "--skill", skill, "--run-id", runId, "--answer", "-"], { stdin: "true" });
  const outcomes = await Promise.all([resume(), resume(), resume()]);
  expect(outcomes.map(({ error }) => error?.code.replace("NO_OPEN_ASK", "RUN_LOCKED")).sort()).toEqual([
    "RUN_LOCKED",
    "RUN_LOCKED",
    undefined,
  ]);
  expect(marksOf(skill)).toEqual(["ship"]);
});
