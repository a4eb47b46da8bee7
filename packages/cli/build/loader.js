// Compiling the core takes longer than running it, so this runs it from V8's code cache. As with Python's .pyc files,
// the cache lies beside the code, is made by the first plain call, and is done without where it cannot be written.
const fs = process.getBuiltinModule("node:fs");
const { Script } = process.getBuiltinModule("node:vm");

const filename = `${import.meta.dirname}/core.js`;
const cacheFile = `${import.meta.dirname}/BUILD_HASH-${process.versions.v8}-${process.arch}.cache`;
const cachedData = fs.existsSync(cacheFile) ? readCache() : undefined;
const script = new Script(fs.readFileSync(filename, "utf8"), { filename, cachedData });

let isPlainCall = true;
const core = script.runInThisContext()((chunk) => {
  isPlainCall = false;
  return import(chunk);
});

// V8 refuses a cache that was made under other flags.
if (!cachedData && process.execArgv.length === 0 && !process.env.NODE_OPTIONS) {
  const { main } = core;
  core.main = (...args) => {
    process.once("exit", (status) => status === 0 && isPlainCall && writeCache());
    return main(...args);
  };
}

function readCache() {
  try {
    return fs.readFileSync(cacheFile);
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
    // A read-only installation starts a little slower, nothing more.
  }
}
