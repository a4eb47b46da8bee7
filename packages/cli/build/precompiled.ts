import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Plugin } from "rolldown";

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
        const code = file.code.replace(/\n\/\/# sourceMappingURL=.*\s*$/, "");
        if (file.fileName !== "index.js") {
          emit(file.fileName, code);
          continue;
        }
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
        const core = `(function(loadChunk){"use strict";${body.replace(/\bimport\(/g, "loadChunk(")};return{${fields}}})`;
        // ASCII is read, and held, as one byte a character.
        const ascii = core.replace(
          /[\x80-\uffff]/g,
          (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
        );
        const hash = createHash("sha256").update(core).digest("hex").slice(0, 16);
        const loader = readFileSync(new URL("loader.js", import.meta.url), "utf8").replace("BUILD_HASH", hash);
        const bindings = file.exports.map((name, at) => [`${name}:_${at}`, `_${at} as ${name}`]);
        emit("core.js", ascii);
        emit(
          "index.js",
          `${loader}\nconst{${bindings.map(([own]) => own)}}=core;\nexport{${bindings.map(([, shown]) => shown)}};\n`,
        );
      }
    },
  };
}
