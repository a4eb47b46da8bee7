// A program that the tests run as a child process.
import { setTimeout as sleep } from "node:timers/promises";
import { command, KitError, lazy, main, opt, plainText, program } from "@kit/cli";

const greet = command({
  summary: "Greet someone",
  effect: "read",
  input: {
    name: opt.string({ help: "Who", required: true }),
    times: opt.integer({ help: "How often", default: 1, min: 1 }),
    loud: opt.flag({ help: "Shout" }),
  },
  run: ({ name, times }) => ({ greeting: `Hello, ${name}!`.repeat(times) }),
});

const noisy = command({
  summary: "Print in every way",
  input: { token: opt.string({ sensitive: true }), fail: opt.flag() },
  run({ token, fail }) {
    console.log("by console", token);
    process.stdout.write("by write\n");
    process.stderr.write("half a line");
    if (fail) throw new Error(`bad ${token}`);
    return { ok: true };
  },
});

const big = command({
  summary: "Give a large result or error",
  input: { bytes: opt.integer({ required: true }), fail: opt.flag() },
  run({ bytes, fail }) {
    if (fail) throw new KitError("BIG", "x".repeat(bytes));
    return { text: "x".repeat(bytes) };
  },
});

const count = command({
  summary: "Count without ever waiting",
  input: { to: opt.number({ default: Infinity }) },
  async *run({ to }, ctx) {
    let n = 0;
    try {
      for (; n < to; n++) yield { n };
    } finally {
      ctx.log.info("unwound", { aborted: ctx.signal.aborted, n });
    }
  },
});

const wait = command({
  summary: "Wait for a signal",
  input: { stall: opt.flag(), own: opt.flag(), echo: opt.flag(), spin: opt.flag() },
  async run({ stall, own, echo, spin }, ctx) {
    try {
      ctx.log.info("ready");
      await sleep(1e6, undefined, { signal: ctx.signal });
    } catch (error) {
      throw own ? new KitError("INTERRUPTED", "Paused", { hint: "Resume it.", details: { run: 7 } }) : error;
    } finally {
      if (echo) process.kill(process.pid, "SIGINT");
      ctx.log.info("unwinding");
      while (spin);
      if (stall) await sleep(1e6);
    }
  },
});

const stray = command({
  summary: "Fail outside the handler's promise",
  async run() {
    setTimeout(() => Promise.reject(new Error("from a callback")));
    await sleep(1e6);
  },
});

const commands = {
  greet,
  noisy,
  big,
  count,
  wait,
  stray,
  quit: command({ summary: "Exit under the handler", run: () => process.exit(0) }),
  spin: command({
    summary: "Compute for ever",
    run() {
      for (;;);
    },
  }),
  busy: command({
    summary: "Get a signal while computing",
    run() {
      process.kill(process.pid, "SIGINT");
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
    },
  }),
  linger: command({ summary: "Leave a timer running", run: () => void setInterval(() => {}, 1000) }),
  text: command({ summary: "Print text", run: () => plainText("a -> b\n") }),
  wipe: command({ summary: "Delete everything", effect: "destructive", run: () => ({ wiped: true }) }),
  later: lazy({ summary: "Load on demand" }, () => import("./later.mjs")),
};

await main(program({ name: "sample", version: "1.2.3", summary: "A sample program", commands }));
