import { expect, test } from "vitest";
import { replayRun, resumeRun, runSkill } from "../src/index.js";
import { poemSkill, startPoet } from "./poem-skill.js";
import { call, filesOf, flowscript, makeSkill, readText, writeFiles } from "./skills.js";

const runId = "r";
const edit = (skill, from, to) =>
  writeFiles(skill, { "FLOWSCRIPT.md": readText(skill, "FLOWSCRIPT.md").replace(from, to) });

/** A run that asked for its topic, was answered, and succeeded. */
async function finishedRun() {
  const skill = poemSkill();
  await runSkill(skill, { runId, input: {}, endpoint: (await startPoet()).url });
  expect(await resumeRun(skill, { runId, answer: { topic: "dew" } })).toMatchObject({ status: "success" });
  return skill;
}

test("an unchanged flow agrees with its run, and nothing runs or is written", async () => {
  const skill = await finishedRun();
  edit(skill, "```flow", "Some new prose.\n\n```flow\n# and a comment");
  writeFiles(skill, { "write.md": "Write a rhyme." });
  const before = filesOf(skill);
  const { json } = await flowscript(["replay", "--skill", skill, "--run-id", runId]);
  expect(json).toEqual({ run_id: runId, events: 17, diverged: false, changed_files: ["write.md"] });
  expect(filesOf(skill)).toEqual(before);
});

test("a changed condition is exit 1, at the first visit where it matters", async () => {
  const skill = await finishedRun();
  edit(skill, '== "valid"', '== "success"');
  const { status, error } = await flowscript(["replay", "--skill", skill, "--run-id", runId]);
  expect(status).toBe(1);
  expect(error).toMatchObject({
    code: "REPLAY_DIVERGED",
    details: { divergence: { step_id: "check", visit: "check@2" } },
  });
  expect(error.message).toMatch(/take branch fine of check@2.*would take branch wrong/);
});

test.each([
  [
    "a step that is left out",
    "next: sign",
    "next: end",
    /went on to run sign, but today's plan would end with success/,
  ],
  ["a renamed step", /\bsign\b/g, "seal", /run sign, but today's plan would run seal/],
  ["another input", "value: me", "value: you", /input.value: recorded "me", but got "you"/],
  ["another function", "export: mark", "export: echo", /work.export: recorded "mark"/],
  ["another output path", "/line.json", "/verse.json", /paths.result/],
  [
    "another return value",
    "returns: ${write.output.result}",
    "returns: ${sign.output.result}",
    /output: recorded {"line"/,
  ],
  ["a tighter limit", "steps:", "limits: { steps: 1 }\nsteps:", /went on to run check, but/],
])("%s is a divergence", async (_name, from, to, words) => {
  const skill = await finishedRun();
  edit(skill, from, () => to);
  expect((await replayRun(skill, { runId })).divergence.message).toMatch(words);
});

test("items that ended in any order, and a failure, replay as they happened", async () => {
  const nap = call("nap", "sleep", 'input: { seconds: "${item}" }');
  const skill = makeSkill(`steps:
  - { id: each, type: for_each, over: [0.05, 0, 0.02, 0], concurrency: 3, steps: [${nap}], next: crash }
  - ${call("crash", "fail", "retry: { attempts: 2, backoff_seconds: 0 }")}`);
  expect(await runSkill(skill, { runId })).toMatchObject({ status: "failed" });
  expect(await replayRun(skill, { runId })).toMatchObject({ diverged: false, changed_files: [] });
});

test("a run that is not there is exit 3", async () => {
  await expect(replayRun(poemSkill(), { runId })).rejects.toMatchObject({ code: "RUN_NOT_FOUND", exitCode: 3 });
});
