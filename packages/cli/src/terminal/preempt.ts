import { nodeModule } from "../node-module.js";

/** Runs in a thread of its own. Only the debugger's interface can break into JavaScript that never yields. */
const breaker = `
const { cancelled, at } = require("node:worker_threads").workerData;
if (Atomics.wait(cancelled, 0, 0, Math.max(0, at - Date.now())) === "timed-out") {
  const session = new (require("node:inspector").Session)();
  const alive = setInterval(() => {}, 1000);
  session.connectToMainThread();
  session.post("Runtime.terminateExecution", () => {
    session.disconnect();
    clearInterval(alive);
  });
}`;

/**
 * Cuts off whatever JavaScript holds the main thread after so many seconds, so that the timers that end a call can
 * fire. It gives the function that calls this off.
 */
export function preemptAfter(seconds: number): () => void {
  const cancelled = new Int32Array(new SharedArrayBuffer(4));
  const workerData = { cancelled, at: Date.now() + seconds * 1000 };
  try {
    const { Worker } = nodeModule("node:worker_threads");
    const worker = new Worker(breaker, { eval: true, workerData, execArgv: [], env: {}, stdout: true, stderr: true });
    worker.on("error", () => {}).unref();
  } catch {
    // Node's permission model may forbid threads. The timers still end any handler that yields.
  }
  return () => {
    Atomics.store(cancelled, 0, 1);
    Atomics.notify(cancelled, 0);
  };
}
