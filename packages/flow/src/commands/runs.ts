import type { HandlerOf } from "@kit/cli";
import { listRuns, readRun } from "../local/runs.js";
import type { runs } from "./running.js";

/** Runs `flowscript runs`. */
export const run: HandlerOf<typeof runs> = async ({ skill, runId, workDir }, { cwd }) =>
  runId === undefined ? { runs: await listRuns(skill, { workDir, cwd }) } : readRun(skill, { runId, workDir, cwd });
