import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readRun, resumeRun, runSkill } from "../src/index.js";
import { answersTo, essenceOf, finishedIn, flowShapes, skillOf, withoutErrors } from "./random-flows.js";
import { filesOf, marksOf, readText, runtimeOf, startFlowscript } from "./skills.js";

const runId = "r";
const wanted = Number(process.env.KIT_TEST_KILLS ?? 20);
const traceOf = (skill) => join(skill, "runs/r/runtime/trace.jsonl");
const sizeOf = (skill) => statSync(traceOf(skill), { throwIfNoEntry: false })?.size ?? 0;
const recordsOf = (skill) =>
  sizeOf(skill)
    ? readText(traceOf(skill))
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line))
    : [];

function artifactsOf(skill) {
  const artifacts = Object.entries(filesOf(skill)).filter(([path]) => /(^|\/)runs\/[^.][^/]*\/[^/]+\.json$/.test(path));
  return Object.fromEntries(artifacts.map(([path, text]) => [path, withoutErrors(JSON.parse(text))]));
}

/** What a user would type next, or nothing if the run is over. */
async function nextCommand(skill) {
  if (!existsSync(traceOf(skill))) return { args: ["run", "--input", "{}"] };
  const run = await readRun(skill, { runId });
  if (run.status === "needs_input")
    return { args: ["resume", "--answers", "-"], stdin: JSON.stringify(answersTo(run)) };
  return run.status === "interrupted"
    ? { args: ["resume", ...(run.unfinished ? ["--retry-unfinished"] : [])] }
    : undefined;
}

/** Kills a process once its journal has grown by some bytes and some more time has passed. */
async function killAt(skill, { args, stdin }, { bytes, milliseconds }) {
  const size = sizeOf(skill) + bytes;
  const { child, ended } = startFlowscript([...args, "--skill", skill, "--run-id", runId], { stdin });
  while (child.exitCode === null && sizeOf(skill) < size) await setTimeout(1);
  await setTimeout(milliseconds);
  child.kill("SIGKILL");
  const { error } = await ended;
  expect(error?.class ?? "waiting", error?.message).toMatch(/waiting|application/);
  return child.signalCode === "SIGKILL";
}

test(`${wanted} SIGKILLs at random moments lose nothing and repeat no finished step`, {
  timeout: 1_800_000,
}, async () => {
  const early = fc.record({ bytes: fc.constant(0), milliseconds: fc.nat(120) });
  const during = fc.record({ bytes: fc.integer({ min: 1, max: 6000 }), milliseconds: fc.nat(5) });
  const moments = fc.sample(fc.oneof({ weight: 1, arbitrary: early }, { weight: 9, arbitrary: during }), {
    seed: 11,
    numRuns: wanted * 30,
  });
  let kills = 0;
  for (const shape of fc.sample(flowShapes, { seed: 11, numRuns: wanted * 3 })) {
    if (kills >= wanted) break;
    const [whole, broken] = [skillOf(shape, { slow: true }), skillOf(shape, { slow: true })];
    let unbroken = await runSkill(whole, { runId });
    while (unbroken.status === "needs_input")
      unbroken = await resumeRun(whole, { runId, answers: answersTo(unbroken) });

    for (let command = await nextCommand(broken); command; command = await nextCommand(broken)) {
      const [finished, marks] = [finishedIn(recordsOf(broken)), marksOf(broken).length];
      if (await killAt(broken, command, moments.pop())) kills++;
      expect(
        marksOf(broken)
          .slice(marks)
          .filter((visit) => finished.has(visit)),
      ).toEqual([]);
    }
    expect(essenceOf(await readRun(broken, { runId }))).toEqual(essenceOf(unbroken));
    if (unbroken.status !== "success") continue;
    await resumeRun(broken, { runId });
    expect(essenceOf(runtimeOf(broken, runId).result)).toEqual(essenceOf(unbroken));
    // How far the neighbours of a failing lane or item got depends on timing.
    const stoppedSiblings = recordsOf(whole).some(({ event, actor }) => event === "node_failed" && actor === "flow");
    if (!stoppedSiblings) expect(artifactsOf(broken)).toEqual(artifactsOf(whole));
  }
  expect(kills).toBeGreaterThanOrEqual(wanted);
});
