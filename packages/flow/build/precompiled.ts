import { basename } from "node:path/posix";
import type { OutputChunk, Plugin } from "rolldown";
import { asScript, loaderFor, pairsOf } from "../../../tooling/cached-script.js";

/**
 * Gives each chunk that calls `import.meta.keepCompiled` a twin that runs from V8's code cache, and has the other files
 * import it as `#hot/NAME`. Node alone then picks the twin, by the `module-sync` condition; bundlers get the chunk.
 */
export function precompiled(): Plugin {
  return {
    name: "precompiled",
    generateBundle(_options, files) {
      const chunks = Object.values(files).filter((file) => file.type === "chunk");
      const hot = chunks.filter(({ code }) => code.includes("import.meta.keepCompiled"));
      for (const name of hot.map(nameOf)) {
        const path = new RegExp(`(["\`])\\./(?:chunks/)?${name}\\.js\\1`, "g");
        // Nothing moves, so the source maps hold.
        for (const chunk of chunks) chunk.code = chunk.code.replace(path, (old) => `"#hot/${name}"`.padEnd(old.length));
      }
      for (const chunk of hot) {
        const [name, script] = [nameOf(chunk), asScript(chunk.code)];
        const [file, map, loader] = [`${name}.script.js`, `${name}.js.map`, new URL("loader.js", import.meta.url)];
        // The chunk's names are minified, and could be the loader's own.
        const imports = script.imports.replace(
          /\{([^}]*)\}/g,
          (_, list) => `{${pairsOf(list).map(([name, as]) => `${name} as $in${as}`)}}`,
        );
        const ending = `${imports}const{${script.exported.map((name) => `${name}:$out${name}`)}}=load(${script.imported.map((name) => `$in${name}`)});
          export{${script.exported.map((name) => `$out${name} as ${name}`)}};`;
        const source = loaderFor(script, { file, map, loader, ending });
        this.emitFile({ type: "asset", fileName: `chunks/${file}`, source: script.text });
        this.emitFile({ type: "asset", fileName: `chunks/${name}.node.js`, source });
      }
    },
  };
}

function nameOf({ fileName }: OutputChunk): string {
  return basename(fileName, ".js");
}
