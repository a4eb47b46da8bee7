import { existsSync } from "node:fs";
import { join } from "node:path";
import { call, makeSkill, readLines, until } from "../skills.js";
import { run, type useCluster } from "./cluster.js";

const open = "inputs: { schema: { type: object } }\n";

/** A script that notes its process, and then waits for the file `go`. */
const held = `import { appendFileSync, existsSync } from "node:fs";
appendFileSync("pids", process.pid + "\\n");
while (!existsSync("go")) await new Promise((resolve) => setTimeout(resolve, 20));`;

/** A skill whose middle step is that script. */
export const heldSkill = (rest: string, top = "") =>
  makeSkill(
    `${open}${top}steps:
  - ${call("before", "mark", "next: held")}
  - { id: held, type: script, command: { executable: node, args: [scripts/held.mjs], timeout_seconds: 200 }, next: after, ${rest} }
  - ${call("after", "mark")}`,
    { "scripts/held.mjs": held },
  );

/** The process of each attempt at it. */
export const pidsOf = (skill: string) => (existsSync(join(skill, "pids")) ? readLines(skill, "pids").map(Number) : []);

/** The flags by which a dead worker is noticed soon. */
export const quick = ["--heartbeat-timeout", "4"];

/** Starts a run, and waits until its script is at work. */
export async function midway(cluster: ReturnType<typeof useCluster>, skill: string) {
  const queue = cluster.queue();
  const worker = await cluster.worker([skill], queue);
  const client = cluster.start([...run(skill), ...queue, ...quick]);
  await until(() => pidsOf(skill).length === 1);
  return { queue, worker, client };
}
