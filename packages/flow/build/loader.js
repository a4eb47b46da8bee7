import { cacheFile, evaluated, fs, isCached, mayWriteCache, writeCache } from "../../../tooling/code-cache.js";

/** The kinds of work that this process has seen to. */
const kept = new Set();

/** The cache holds only functions that have run, so it grows after the first work of each kind. A file notes each. */
function keepCompiled(kind) {
  if (kept.has(kind)) return;
  kept.add(kind);
  if ((isCached && fs.existsSync(`${cacheFile}.${kind}`)) || !mayWriteCache()) return;
  writeCache();
  try {
    fs.writeFileSync(`${cacheFile}.${kind}`, "");
  } catch {
    // The next run tries again.
  }
}

function load(...imported) {
  return evaluated((specifier) => import(specifier), { url: import.meta.url, keepCompiled }, ...imported);
}

export { load };
