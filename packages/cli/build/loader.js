// Compiling the core takes longer than running it, so this runs it from V8's code cache. As with Python's .pyc files,
// the cache lies beside the code, is made by the first call that succeeds, and is done without where it cannot be written.
const fs = process.getBuiltinModule("node:fs");
const { Script } = process.getBuiltinModule("node:vm");

const filename = `${import.meta.dirname}/core.js`;
const cacheFile = `${import.meta.dirname}/BUILD_HASH-${process.versions.v8}-${process.arch}.cache`;
const cachedData = readCache();
const source = fs.readFileSync(filename, "utf8");
const script = new Script(source, { filename, cachedData });

const core = (process.sourceMapsEnabled ? evaluateWithMap() : script.runInThisContext())((chunk) => import(chunk));

// V8 refuses a cache that was made under other flags.
if (!cachedData && process.execArgv.length === 0 && !process.env.NODE_OPTIONS) {
  const { main } = core;
  core.main = (...args) => {
    if (isWritable()) {
      void rehearse();
      process.once("exit", (status) => status === 0 && writeCache());
    }
    return main(...args);
  };
}

/** Node looks for a source map in code that is evaluated, but not in a Script. */
function evaluateWithMap() {
  const address = new URL("core.js", import.meta.url);
  // Written out whole, one would pass for this file's own.
  const pragma = (name, value) => `\n//# ${name}=${value}`;
  // biome-ignore lint/security/noGlobalEval: it is this package's own code.
  return globalThis.eval(source + pragma("sourceURL", address) + pragma("sourceMappingURL", "../core.js.map"));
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

function isWritable() {
  try {
    fs.accessSync(import.meta.dirname, fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Asking for the size first, as readFileSync does, takes as long as the read. A cache that fills the buffer is not whole. */
function readCache() {
  try {
    const [file, buffer] = [fs.openSync(cacheFile, 0, 0), new Uint8Array(1 << 19)];
    const size = fs.readvSync(file, [buffer]);
    fs.closeSync(file);
    return size < buffer.length ? buffer.subarray(0, size) : undefined;
  } catch {
    return undefined;
  }
}

function writeCache() {
  const draft = `${cacheFile}.${process.pid}`;
  try {
    const file = fs.openSync(draft, "wx");
    try {
      // V8 trusts the bytes, so they are on the disk in full before they get their name.
      fs.writeFileSync(file, script.createCachedData());
      fs.fsyncSync(file);
      fs.closeSync(file);
      fs.renameSync(draft, cacheFile);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  } catch {
    // The next start is a little slower, nothing more.
  }
}
