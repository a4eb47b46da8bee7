import { posix } from "node:path";
import type { OutputChunk, Plugin } from "rolldown";
import { asScript, loaderFor, mapComment, pairsOf } from "../../../tooling/cached-script.js";

/** The other files find the core under this key of `run`: an export would be public, and a file would slow a start. */
const coreKey = 'Symbol.for("kit.core")';

/** Gives one of the core's minified exports its public name, if it has one. */
type Naming = (name: string) => string;

/**
 * Adds dist/node/, a copy of the bundle in which core.js is a script and index.js is loader.js. Node alone
 * picks it, by the `module-sync` export condition; bundlers and test runners get the plain modules.
 */
export function precompiled(): Plugin {
  return {
    name: "precompiled",
    generateBundle(_options, files) {
      const emit = (name: string, source: string) => this.emitFile({ type: "asset", fileName: `node/${name}`, source });
      const chunks = Object.values(files).filter((file) => file.type === "chunk");
      const [index, core] = ["index.js", "core.js"].map((name) => chunks.find(({ fileName }) => fileName === name));
      if (!index || !core) return this.error("The bundle must have an index.js and a core.js");
      const publicNames = new Map(pairsOf(/export\{(.*?)\}/.exec(index.code)?.[1] ?? ""));
      const nameOf: Naming = (name) => publicNames.get(name) ?? name;
      if (core.imports.length > 0 || core.code.includes("import.meta"))
        this.error(`The core must stand alone, with no import.meta and no static import (${core.imports.join(", ")})`);
      const script = asScript(core.code, nameOf);
      const ending = `Object.defineProperty(core.run,${coreKey},{value:core});export const{${index.exports}}=core;`;
      const loader = new URL("loader.js", import.meta.url);
      emit("core.js", script.text);
      emit("index.js", loaderFor(script, { file: "core.js", map: "../core.js.map", loader, ending }));
      for (const chunk of chunks) {
        if (chunk !== index && chunk !== core) emit(chunk.fileName, relinked(chunk, nameOf));
      }
      // publint takes a file for CommonJS unless its `export` starts a line or follows a semicolon.
      core.code = core.code.replace(/^(.*)(export\{)/s, "$1\n$2");
    },
  };
}

/** A file that takes from the loader what it took from the core. Nothing else moves, so its source map holds. */
function relinked({ code, fileName }: OutputChunk, nameOf: Naming): string {
  const from = (file: string) => posix.relative(posix.dirname(`node/${fileName}`), file);
  const link = /(import|export)(?:\{([^}]*)\}from)?"\.+\/core\.js";/g;
  let head = "";
  const body = code.replace(link, (statement, keyword, list = "") => {
    const fields = pairsOf(list).map(([name, as]) => `${nameOf(name)}:${keyword === "export" ? `$${as}` : as}`);
    head += `const{${fields}}=$run[${coreKey}];`;
    if (keyword === "export") head += `export{${pairsOf(list).map(([, as]) => `$${as} as ${as}`)}};`;
    return " ".repeat(statement.length);
  });
  if (body.includes("/core.js")) throw new Error(`${fileName} reaches the core in a way that cannot be relinked`);
  const start = head && `import{run as $run}from"./${from("node/index.js")}";${head}`;
  return start + body.replace(mapComment, `\n//# sourceMappingURL=${from(`${fileName}.map`)}`);
}
