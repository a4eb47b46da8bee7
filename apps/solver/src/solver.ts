import { setImmediate } from "node:timers/promises";
import { type Context, type InputOf, KitError, opt, program } from "@kit/cli";
import manifest from "../package.json" with { type: "json" };
import { Plate, timeStep } from "./plate.js";
import { sweep } from "./sweep.js";

const input = {
  steps: opt.integer({ help: "Time steps", kind: "int32", required: true, min: 1 }),
  cfl: opt.number({
    help: "CFL number: the share of the longest stable step",
    default: 0.5,
    min: 0,
    max: 1,
    env: "SOLVER_CFL",
  }),
  size: opt.integer({ help: "Grid points on a side", default: 65, min: 3, max: 4097 }),
  label: opt.string({ help: "Label of the run", default: "run" }),
  token: opt.string({ help: "Secret with which the result is signed", env: "SOLVER_TOKEN", sensitive: true }),
};

type Input = InputOf<typeof input>;

/** How long the solver computes before it lets signals and timers be heard, in milliseconds. */
const timeSlice = 20;

/** The `solver` program. */
export const solver = program({
  name: "solver",
  version: manifest.version,
  summary: "Solve the 2-D heat equation on a square plate",
  description:
    "The result has the final residual and the largest difference from the exact solution. " +
    "--stream gives the residual of each step, and -o FILE saves a PNG heat map.",
  effect: "idempotent",
  dryRun: true,
  input,
  commands: { sweep },
  examples: [
    "solver --steps 100 --cfl 0.5 --label demo",
    "solver --steps 200 -o plate.png",
    "solver --steps 50 --stream",
  ],
  run(settings, ctx) {
    const { label, steps, size, cfl } = settings;
    if (ctx.dryRun) return { dry_run: true, label, steps, size, cfl, time: steps * timeStep(size, cfl) };
    return ctx.mode === "stream" ? residuals(settings, ctx) : solve(settings, ctx);
  },
});

async function* residuals({ steps, size, cfl }: Input, ctx: Context) {
  const plate = new Plate(size, cfl);
  while (plate.steps < steps) {
    plate.step();
    yield { step: plate.steps, time: plate.time, residual: plate.residual };
  }
  await draw(plate, ctx);
}

async function solve({ label, steps, size, cfl, token }: Input, ctx: Context) {
  const plate = new Plate(size, cfl);
  while (plate.steps < steps) {
    const due = Date.now() + timeSlice;
    do plate.step();
    while (plate.steps < steps && Date.now() < due);
    ctx.progress(plate.steps, steps, `residual ${plate.residual.toExponential(2)}`);
    await setImmediate();
    if (ctx.signal.aborted) {
      throw new KitError("INTERRUPTED", `Stopped after ${plate.steps} of ${steps} steps`, {
        details: { step: plate.steps },
      });
    }
  }
  await draw(plate, ctx);
  const { time, residual } = plate;
  const result = { label, steps, size, cfl, time, residual, peak: plate.peak(), max_error: plate.maxError() };
  if (!token) return result;
  const { createHmac } = await import("node:crypto");
  return { ...result, signature: createHmac("sha256", token).update(JSON.stringify(result)).digest("hex") };
}

async function draw(plate: Plate, ctx: Context): Promise<void> {
  if (ctx.wantsArtifact) ctx.artifact((await import("./heat-map.js")).heatMap(plate), "image/png");
}
