import type { Plugin } from "rolldown";

/**
 * Takes Node's own modules by `process.getBuiltinModule`. An `import` of one reads every export, and so loads web
 * crypto, file streams and more that the program never uses.
 */
export function quickBuiltins(): Plugin {
  const take = (_: string, names: string, module: string) =>
    `const {${names.replaceAll(" as ", ": ")}} = process.getBuiltinModule("${module}");`;
  return {
    name: "quick-builtins",
    // Nothing moves to another line, so the source map still holds.
    renderChunk: (code) => ({ code: code.replace(/^import \{(.*)\} from "(node:[\w/]+)";$/gm, take), map: null }),
  };
}
