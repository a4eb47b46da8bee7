import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { minifySync } from "rolldown/utils";

/** The comment that ends a chunk with a source map. */
export const mapComment = /\n\/\/# sourceMappingURL=.*\s*$/;

/** A chunk as the text of a function that gives its exports, which V8 can keep compiled. */
export interface CachedScript {
  /** Its parameters are `import`, `import.meta`, and then `imported`. */
  text: string;
  /** The chunk's import statements, and the names that they bind. */
  imports: string;
  imported: string[];
  exported: string[];
}

/** Makes a script of a minified chunk that starts with a banner. `nameOf` may rename its exports. */
export function asScript(code: string, nameOf = (name: string) => name): CachedScript {
  const [, whole, list] = /^(\/\/.*)export\{([^}]*)\};?\s*$/s.exec(code.replace(mapComment, "")) ?? [];
  if (!whole || !list) throw new Error("A cached chunk must start with a banner and end with its exports");
  const imported: string[] = [];
  let imports = "";
  // The wrapper shares the banner's line, and each stand-in is as long as what it replaces, so the source map holds.
  const body = whole
    .replace(/(?<=[;\n])import(?:\{([^}]*)\}from)?"[^"]+";/g, (statement, names = "") => {
      imports += statement;
      imported.push(...pairsOf(names).map(([, local]) => local));
      return " ".repeat(statement.length);
    })
    .replace(/\bimport\(/g, () => "$chunk(")
    .replaceAll("import.meta", () => "$importMeta");
  const pairs = pairsOf(list).map(([local, name]) => [nameOf(name), local] as const);
  // An object with no prototype is a plain table, which is quicker to fill.
  const table = `{__proto__:null,${pairs.map((pair) => pair.join(":"))}}`;
  const text = `(function(${["$chunk", "$importMeta", ...imported]}){"use strict";${body};return${table}})`;
  return { text, imports, imported, exported: pairs.map(([name]) => name) };
}

/**
 * The module that runs a script: code-cache.js, then the file `loader`, which imports from it, then `ending`. `file` and
 * `map` are where it finds the script and its source map.
 */
export function loaderFor(
  script: CachedScript,
  parts: { file: string; map: string; loader: URL; ending: string },
): string {
  const hash = createHash("sha256").update(script.text).digest("hex").slice(0, 16);
  const head = readFileSync(new URL("code-cache.js", import.meta.url), "utf8")
    .replace(/^export .*$/m, "")
    .replace("BUILD_HASH", hash)
    .replaceAll("SCRIPT_FILE", parts.file)
    .replace("MAP_FILE", parts.map);
  const loader = readFileSync(parts.loader, "utf8").replace(/^(import|export) .*$/gm, "");
  return minifySync("loader.mjs", [head, loader, parts.ending].join("\n")).code;
}

/** The two names of each item in `a as b,c`. */
export function pairsOf(list: string): [string, string][] {
  return [...list.matchAll(/([\w$]+)(?: as ([\w$]+))?/g)].map(([, name = "", as = name]) => [name, as]);
}
