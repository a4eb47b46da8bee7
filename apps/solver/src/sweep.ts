import { fileURLToPath } from "node:url";
import { type Context, command, type InputOf, KitError, opt } from "@kit/cli";
import type { TraceEvent } from "@kit/contract";
import { timeStep } from "./plate.js";

const skill = fileURLToPath(new URL("../sweep", import.meta.url));
const defaults = { sizes: [17, 33, 65, 129], time: 0.01, cfl: 0.5 };

// The defaults are not declared, so that a setting given with --resume can be told from one left out.
const input = {
  sizes: opt.list(opt.integer({ min: 3, max: 4097 }), {
    help: `Points on a side of each grid; ${defaults.sizes.join(" ")} if left out`,
    positional: true,
  }),
  time: opt.number({
    help: `The time at which the grids are compared; ${defaults.time} if left out`,
    exclusiveMin: 0,
    max: 1,
  }),
  cfl: opt.number({ help: `The largest CFL number to use; ${defaults.cfl} if left out`, exclusiveMin: 0, max: 1 }),
  resume: opt.string({ help: "The id of a sweep that was stopped. Grids that are done are not solved again" }),
  workDir: opt.path({ help: "Where sweeps are kept", default: "solver-sweeps" }),
};

type Input = InputOf<typeof input>;

/** `solver sweep`. */
export const sweep = command({
  summary: "Solve on finer and finer grids, and report the observed order of accuracy",
  description: "It runs as a FlowScript skill, so a sweep that is stopped or killed can be resumed.",
  input,
  exclusive: [
    ["resume", "sizes"],
    ["resume", "time"],
    ["resume", "cfl"],
  ],
  examples: ["solver sweep 17 33 65 --time 0.02", "solver sweep --resume RUN_ID"],
  validate(settings) {
    const grids = gridsOf(settings);
    if (grids.length < 2) {
      throw new KitError("INVALID_VALUE", "An order of accuracy needs two different sizes", { argument: "sizes" });
    }
  },
  async run(settings, ctx) {
    const { resumeRun, runSkill } = await import("@kit/flow");
    const { resume, workDir } = settings;
    const options = { workDir, cwd: ctx.cwd, env: ctx.env, signal: ctx.signal, onEvent: reportTo(ctx) };
    const { run_id, failure, output } = await (resume === undefined
      ? runSkill(skill, { ...options, input: { grids: gridsOf(settings) } })
      : resumeRun(skill, { ...options, runId: resume }));
    if (!failure) return { run_id, ...Object(output) };
    throw KitError.fromBody({ ...failure, hint: `Go on with --resume ${run_id} and the same --work-dir.` });
  },
});

/** Errors can be compared only at one time, so each grid's step is shortened until a whole number of them reach it. */
function gridsOf({ sizes, time = defaults.time, cfl = defaults.cfl }: Input) {
  const distinct = [...new Set(sizes?.length ? sizes : defaults.sizes)].sort((a, b) => a - b);
  return distinct.map((size) => {
    const exact = time / timeStep(size, cfl);
    const steps = Math.ceil(exact);
    return { size, steps, cfl: cfl * (exact / steps) };
  });
}

/** The id is logged first, since a sweep that is killed has no chance to give it later. */
function reportTo(ctx: Context): (event: TraceEvent) => void {
  let solved = 0;
  return ({ event, run_id, step_id }) => {
    if (event === "run_started") ctx.log(`Sweep ${run_id} has started`, { run_id });
    if (event === "node_completed" && step_id === "solve") ctx.progress(++solved, undefined, "grids solved");
  };
}
