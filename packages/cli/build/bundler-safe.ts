import type { Plugin } from "rolldown";

/**
 * Lets a user bundle this package as CommonJS, where `import.meta` is empty. The libraries inside only want an address
 * from which to require Node's own modules, so any will do.
 */
export function bundlerSafe(): Plugin {
  const address = '(import.meta.url ?? process.getBuiltinModule("node:url").pathToFileURL(process.execPath).href)';
  return {
    name: "bundler-safe",
    // Nothing moves to another line, so the source map still holds.
    renderChunk: (code) => ({ code: code.replaceAll("import.meta.url", address), map: null }),
  };
}
