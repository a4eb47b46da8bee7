import { type ChildProcess, spawn } from "node:child_process";
import { kill, startService, temporalProgram } from "../../packages/flow/test/temporal/service.js";
import { type Contender, cleanEnv, measure, type Row, scratch, time } from "../harness/index.js";
import { eachSkill, flowscript, itemStep, loopFlow, running, skillOf } from "./flow/skills.js";

const [steps, items, slowItems, slots] = [100, 2000, 200, 10];

/** What Temporal adds to a run and to a step, and what a second worker gives, on a development server. */
export default async function* temporal(): AsyncIterable<Row> {
  if (!temporalProgram) {
    yield { work: "Skipped", ours: "run it with tooling/with-temporal.sh npm run bench -- temporal" };
    return;
  }
  yield* withService("default server", [], stepCost);
  yield* withService("fast-polling server", undefined, async function* (cluster) {
    yield* stepCost(cluster);
    yield* itemCost(cluster);
    yield* slowSteps(cluster);
  });
}

/** Starts so many workers on a new task queue, and gives the flags that send a run to them. */
type Cluster = (count: number, skills: string[], flags?: string[]) => Promise<string[]>;

async function* withService(
  name: string,
  config: string[] | undefined,
  rows: (cluster: Cluster) => AsyncIterable<Row>,
) {
  const service = await startService(scratch(), config);
  const workers: ChildProcess[] = [];
  const cluster: Cluster = async (count, skills, flags = []) => {
    const queue = ["--temporal", service.address, "--task-queue", `queue-${workers.length}`];
    const args = [flowscript, "worker", ...skills.flatMap((skill) => ["--skill", skill]), ...queue, ...flags];
    for (let started = 0; started < count; started++) {
      const worker = spawn(process.execPath, args, { env: { ...cleanEnv, NODE_PATH: process.env.NODE_PATH } });
      workers.push(worker);
      await new Promise((resolve, reject) => {
        worker.stderr.on("data", (said) => String(said).includes(" polls ") && resolve(null));
        worker.on("exit", (status) => reject(new Error(`A worker exited with status ${status}`)));
      });
    }
    return queue;
  };
  try {
    for await (const row of rows(cluster)) yield { ...row, work: `${row.work}, ${name}` };
  } finally {
    await Promise.all([...workers.map(kill), service.kill()]);
  }
}

/** A step's cost is the difference between a long loop and a loop of one. */
async function* stepCost(cluster: Cluster): AsyncIterable<Row> {
  const one = skillOf(loopFlow(1));
  const [safe, unsafe] = [skillOf(loopFlow(steps + 1)), skillOf(loopFlow(steps + 1, { idempotent: false }))];
  const flags = await cluster(1, [one, safe, unsafe]);
  const all = (flags: string[]) => ({
    one: running(one, { flags, output: 1 }),
    safe: running(safe, { flags, output: steps + 1 }),
    unsafe: running(unsafe, { flags, output: steps + 1 }),
  });
  const [there, here] = [await measure(all(flags), { runs: 3 }), await measure(all([]), { runs: 9 })];
  yield { work: "A run of one step, whole process", ours: time(there.one.ms), peers: `local ${time(here.one.ms)}` };
  for (const [kind, work] of [
    ["safe", "An idempotent step"],
    ["unsafe", "Any other step"],
  ] as const) {
    const each = (driver: typeof here): string => time((driver[kind].ms - driver.one.ms) / steps);
    yield { work: `${work} in sequence`, ours: each(there), peers: `local ${each(here)}` };
  }
}

async function* itemCost(cluster: Cluster): AsyncIterable<Row> {
  const skill = eachSkill(items, itemStep(), 100);
  const flags = await cluster(1, [skill]);
  const both = { there: running(skill, { flags, output: items }), here: running(skill, { output: items }) };
  const { there, here } = await measure(both, { runs: 3, warmUps: 0 });
  yield {
    work: `${items} no-op items, 100 at once`,
    ours: rate(items, there.ms),
    peers: `local ${rate(items, here.ms)}`,
  };
}

/** Each worker has room for only so many steps, as when a step needs a GPU or a licence. So has the local run. */
async function* slowSteps(cluster: Cluster): AsyncIterable<Row> {
  const files = { "step.mjs": "export default ({ n }) => new Promise((resolve) => setTimeout(resolve, 1000, n));\n" };
  const [skill, local] = [
    eachSkill(slowItems, itemStep(), 4 * slots, files),
    eachSkill(slowItems, itemStep(), slots, files),
  ];
  const on = async (count: number): Promise<Contender> =>
    running(skill, { flags: await cluster(count, [skill], ["--concurrency", String(slots)]), output: slowItems });
  const contenders = { one: await on(1), two: await on(2), here: running(local, { output: slowItems }) };
  const { one, two, here } = await measure(contenders, { runs: 3, warmUps: 0 });
  const work = `${slowItems} steps of 1 s, ${slots} at once on each of`;
  yield { work: `${work} 1 worker`, ours: rate(slowItems, one.ms), peers: `local ${rate(slowItems, here.ms)}` };
  yield { work: `${work} 2 workers`, ours: rate(slowItems, two.ms) };
}

function rate(count: number, ms: number): string {
  return `${time(ms)} (${Number((count / (ms / 1000)).toPrecision(3))} a second)`;
}
