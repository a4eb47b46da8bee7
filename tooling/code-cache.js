// Compiling a script takes longer than running it, so this runs one from V8's code cache. As with Python's .pyc files,
// the cache lies beside the code, and is done without where it cannot be written. The build puts this file at the head of
// a loader, and fills in the names in capitals.
const fs = process.getBuiltinModule("node:fs");
const { Script } = process.getBuiltinModule("node:vm");

const filename = `${import.meta.dirname}/SCRIPT_FILE`;
const cacheFile = `${import.meta.dirname}/BUILD_HASH-${process.versions.v8}-${process.arch}.cache`;
const cachedData = readCache();
const source = fs.readFileSync(filename, "utf8");
const script = new Script(source, { filename, cachedData });
const isCached = script.cachedDataRejected === false;
const evaluated = process.sourceMapsEnabled ? evaluateWithMap() : script.runInThisContext();

/** Node looks for a source map in code that is evaluated, but not in a Script. */
function evaluateWithMap() {
  const address = new URL("SCRIPT_FILE", import.meta.url);
  // Written out whole, one would pass for this file's own.
  const pragma = (name = "", value = "") => `\n//# ${name}=${value}`;
  // biome-ignore lint/security/noGlobalEval: it is this package's own code.
  return globalThis.eval(source + pragma("sourceURL", address.href) + pragma("sourceMappingURL", "MAP_FILE"));
}

/** V8 refuses a cache that was made under other flags. */
function mayWriteCache() {
  try {
    fs.accessSync(import.meta.dirname, fs.constants.W_OK);
    // biome-ignore lint/suspicious/noUndeclaredEnvVars: it is read where the package runs, not in the build.
    return process.execArgv.length === 0 && !process.env.NODE_OPTIONS;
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

/** Saves the functions that were in the cache and those that have run since. */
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

export { cacheFile, evaluated, fs, isCached, mayWriteCache, writeCache };
