import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import type { Plugin } from "rolldown";
import { minifySync } from "rolldown/utils";

/**
 * Adds dist/node/, a copy of the bundle whose index.js is loader.js. Node alone picks it, by the `module-sync` export
 * condition; bundlers and test runners get the plain modules.
 */
export function precompiled(): Plugin {
  return {
    name: "precompiled",
    generateBundle(_options, files) {
      const emit = (name: string, source: string) => this.emitFile({ type: "asset", fileName: `node/${name}`, source });
      for (const file of Object.values(files)) {
        if (file.type !== "chunk") continue;
        const mapComment = /\n\/\/# sourceMappingURL=.*\s*$/;
        if (file.fileName !== "index.js") {
          const map = posix.relative(posix.dirname(`node/${file.fileName}`), `${file.fileName}.map`);
          emit(file.fileName, file.code.replace(mapComment, `\n//# sourceMappingURL=${map}`));
          continue;
        }
        const code = file.code.replace(mapComment, "");
        const [, body, list] = /^(.*)export\{([^}]*)\};?\s*$/s.exec(code) ?? [];
        if (!body || !list || file.imports.length > 0 || body.includes("import.meta")) {
          this.error(
            `The core must stand alone, with no import.meta and no static import (${file.imports.join(", ")})`,
          );
        }
        // publint takes a file for CommonJS unless its `export` starts a line or follows a semicolon.
        file.code = `${body}\n${file.code.slice(body.length)}`;
        const names = list.split(",").map((item) => item.split(" as "));
        const fields = names.map(([local, name = local]) => `${name}:${local}`);
        // The wrapper shares the banner's line and `$chunk` is as long as `import`, so index.js's source map holds.
        // An object with no prototype is a plain table, which is quicker to fill.
        const core = `(function($chunk){"use strict";${body.replace(/\bimport\(/g, () => "$chunk(")};return{__proto__:null,${fields}}})`;
        const hash = createHash("sha256").update(core).digest("hex").slice(0, 16);
        const loader = readFileSync(new URL("loader.js", import.meta.url), "utf8").replace("BUILD_HASH", hash);
        const bindings = file.exports.map((name, at) => [`${name}:_${at}`, `_${at} as ${name}`]);
        emit("core.js", core);
        const exported = `const{${bindings.map(([own]) => own)}}=core;export{${bindings.map(([, shown]) => shown)}};`;
        // The loader is the one file that is compiled at every start.
        emit("index.js", minifySync("index.mjs", `${loader}\n${exported}`).code);
      }
    },
  };
}
