import type { Plugin } from "rolldown";

/** Lets a user bundle a package as CommonJS, where `import.meta` is empty. */
export function bundlerSafe(): Plugin {
  const address = '(import.meta.url ?? process.getBuiltinModule("node:url").pathToFileURL(__filename).href)';
  return {
    name: "bundler-safe",
    // Nothing moves to another line, so the source map still holds.
    renderChunk: (code) => ({ code: code.replaceAll("import.meta.url", address), map: null }),
  };
}
