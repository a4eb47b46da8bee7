import { parentPort, workerData } from "node:worker_threads";
import { toJson } from "@kit/contract";
import { fileError } from "../../effects/files.js";
import { cutShort, type Performed } from "../protocol.js";
import { Host } from "./host.js";
import { performTask } from "./perform-task.js";
import type { Request, Response, ThreadData } from "./step-thread.js";

// The other end of `StepThread`.

const { skills, env, model }: ThreadData = workerData;
const host = new Host(skills, env, model);
const running = new Map<number, AbortController>();

async function work(request: Request & { kind: "perform" | "release" }): Promise<Performed> {
  if (request.kind === "release") return host.release(request.run).then(() => cutShort);
  const controller = new AbortController();
  running.set(request.id, controller);
  await host.refresh();
  return performTask(host, request.run, request.order, controller.signal);
}

parentPort?.on("message", async (request: Request) => {
  const { id } = request;
  if (request.kind === "cancel") return running.get(id)?.abort();
  const reply = await work(request).then(
    (done) => ({ done }),
    (thrown) => ({ refused: fileError(thrown).toBody() }),
  );
  running.delete(id);
  parentPort?.postMessage({ id, reply: toJson(reply) } satisfies Response);
});
