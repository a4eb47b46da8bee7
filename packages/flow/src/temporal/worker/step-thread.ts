import { Worker } from "node:worker_threads";
import { KitError } from "@kit/contract";
import type { Env, ModelChoice } from "../../effects/world.js";
import { cutShort, fromJson, type Performed, type Reply, type RunRef } from "../protocol.js";
import { builtFile } from "../sdk.js";
import type { Served } from "./host.js";
import { grace, type TaskOrder } from "./perform-task.js";

/** What the thread makes its own `Host` from. */
export interface ThreadData {
  skills: Served[];
  env: Env;
  model: ModelChoice;
}

/** A message to the thread. It answers all but `cancel`. */
export type Request = { id: number } & (
  | { kind: "perform"; run: RunRef; order: TaskOrder }
  | { kind: "cancel" }
  | { kind: "release"; run: RunRef | undefined }
);

/** A message from the thread. The reply is JSON, since what a step reports may not survive cloning. */
export type Response = { id: number; reply: string };

/**
 * The thread in which steps are performed. A skill's function may compute for minutes without awaiting, and the
 * worker must go on sending heartbeats meanwhile.
 */
export class StepThread {
  private thread: Worker | undefined;
  private readonly waiting = new Map<number, (reply: Reply<Performed>) => void>();
  private count = 0;

  constructor(
    private readonly data: ThreadData,
    private readonly onCrash: (error: KitError) => void,
  ) {
    this.started();
  }

  /** As `performTask`. If the thread dies, or is too busy to hear of a cancellation, the task is cut off. */
  async perform(run: RunRef, order: TaskOrder, cancelled: AbortSignal): Promise<Performed> {
    const id = ++this.count;
    let timer: NodeJS.Timeout | undefined;
    const cancel = (): void => {
      this.thread?.postMessage({ id, kind: "cancel" } satisfies Request);
      timer = setTimeout(() => this.settle(id), grace + 1000);
    };
    const replied = this.send({ id, kind: "perform", run, order });
    if (cancelled.aborted) cancel();
    else cancelled.addEventListener("abort", cancel);
    const reply = await replied;
    cancelled.removeEventListener("abort", cancel);
    clearTimeout(timer);
    if ("done" in reply) return reply.done;
    throw KitError.fromBody(reply.refused);
  }

  /** As `Host.release`. It does not wait long for a thread that is busy. */
  async release(run?: RunRef): Promise<void> {
    if (!this.thread) return;
    const id = ++this.count;
    const timer = setTimeout(() => this.settle(id), 1000);
    await this.send({ id, kind: "release", run });
    clearTimeout(timer);
  }

  async close(): Promise<void> {
    await this.release();
    await this.thread?.terminate();
  }

  private send(request: Request): Promise<Reply<Performed>> {
    this.started().postMessage(request);
    return new Promise((resolve) => this.waiting.set(request.id, resolve));
  }

  private settle(id: number, reply: Reply<Performed> = { done: cutShort }): void {
    this.waiting.get(id)?.(reply);
    this.waiting.delete(id);
  }

  private started(): Worker {
    this.thread ??= new Worker(builtFile("temporal-steps.js"), { workerData: this.data, execArgv: [] })
      .on("message", ({ id, reply }: Response) => this.settle(id, fromJson(reply)))
      .on("error", ({ message }) =>
        this.onCrash(new KitError("INTERNAL", `The thread that performs steps crashed: ${message}`)),
      )
      .on("exit", () => {
        this.thread = undefined;
        for (const id of this.waiting.keys()) this.settle(id);
      });
    this.thread.unref();
    return this.thread;
  }
}
