import { evaluated, isCached, mayWriteCache, writeCache } from "../../../tooling/code-cache.js";

const core = evaluated((chunk) => import(chunk));

// The cache is made by the first call that succeeds.
if (!isCached) {
  const { main } = core;
  core.main = (...args) => {
    if (mayWriteCache()) {
      void rehearse();
      process.once("exit", (status) => status === 0 && writeCache());
    }
    return main(...args);
  };
}

/** The cache holds only functions that have run, so a typical call is made in memory, whatever the real one is. */
function rehearse() {
  const { command, opt, program, run } = core;
  const input = {
    aB: opt.string({ required: true }),
    c: opt.integer({ default: 1, min: 1 }),
    d: opt.flag(),
    e: opt.number(),
  };
  const commands = { f: command({ summary: "", input, run: (given) => given }) };
  return run(
    program({ name: "g", version: "", summary: "", commands }),
    ["f", "--a-b", "x", "--c", "2", "--d", "--e=1"],
    { env: {} },
  );
}
