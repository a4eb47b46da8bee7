import { afterAll, beforeAll, describe, expect, vi } from "vitest";
import { flowscript, readJson, scratch, startFlowscript } from "../skills.js";
import { kill, quickPolling, startService, temporalProgram } from "./service.js";

for (const name of Object.keys(process.env)) if (name.startsWith("TEMPORAL_")) delete process.env[name];

/** A suite that needs a server. */
export const onTemporal = describe.skipIf(!temporalProgram);

/** Starts a server for a suite, and ends it and all of its workers afterwards. */
export function useCluster(config: string[] = []) {
  const children = [];
  let queues = 0;
  const cluster = {
    service: undefined as unknown as Awaited<ReturnType<typeof startService>>,

    /** The flags for a task queue that no other test has. */
    queue: () => ["--temporal", cluster.service.address, "--task-queue", `queue-${++queues}`],

    /** Starts `flowscript`, to be killed with the suite if it is still there. */
    start(args: string[], options = {}) {
      const started = startFlowscript(args, options);
      children.push(started.child);
      let said = "";
      started.child.stderr.on("data", (piece) => {
        said += piece;
      });
      return { ...started, said: () => said };
    },

    /** Starts a worker, and waits until it is ready. */
    async worker(skills: string[], flags: string[], options = {}) {
      const worker = cluster.start(["worker", ...skills.flatMap((skill) => ["--skill", skill]), ...flags], options);
      await vi.waitUntil(() => worker.said().includes(" polls ") || worker.child.exitCode !== null, 60_000);
      expect(worker.child.exitCode, worker.said()).toBeNull();
      return { ...worker, kill: () => kill(worker.child) };
    },

    /** Every event of every execution of a run's workflow, and the text of all the payloads in them. */
    async historyOf(skill: string, runId: string) {
      const { workflow_id } = readJson(skill, "runs", runId, "runtime/temporal/workflow.json");
      const executions = [];
      for (let run: string | undefined = ""; run !== undefined; ) {
        const args = ["workflow", "show", "-w", workflow_id, "-r", run, "-o", "json", "--no-json-shorthand-payloads"];
        const { events } = JSON.parse(await cluster.service.cli(...args));
        executions.unshift(events);
        run = events[0].workflowExecutionStartedEventAttributes.continuedExecutionRunId;
      }
      const json = JSON.stringify(executions);
      const payloads = [...json.matchAll(/"data":"([^"]*)"/g)].map(([, data]) =>
        Buffer.from(data, "base64").toString(),
      );
      return { executions, payloads, text: json + payloads.join("\n") };
    },
  };
  beforeAll(async () => {
    cluster.service = await startService(scratch(), [...quickPolling, ...config]);
  });
  afterAll(() => Promise.all([...children.map(kill), cluster.service.kill()]));
  return cluster;
}

/** The arguments that start the run `r` of a skill. */
export const run = (skill: string, input: object = {}) => [
  "run",
  "--skill",
  skill,
  "--run-id",
  "r",
  "--input",
  JSON.stringify(input),
];

/** The arguments that resume it. */
export const resume = (skill: string) => ["resume", "--skill", skill, "--run-id", "r"];

/** Resumes it with an answer. */
export const answer = (skill: string, value: unknown, flags: string[]) =>
  flowscript([...resume(skill), "--answer", "-", ...flags], { stdin: JSON.stringify(value) });
