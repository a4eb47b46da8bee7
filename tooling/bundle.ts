import { readFileSync } from "node:fs";
import type { RolldownOptions } from "rolldown";
import { quickBuiltins } from "./builtins.js";
import { licenceNotices } from "./licence-notices.js";
import { ownSourceMaps } from "./own-source-maps.js";

interface Manifest {
  version: string;
  dependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
}

interface BundleSettings {
  /** Dependencies that are bundled all the same, because resolving them would slow a start. */
  inline?: string[];
  output?: RolldownOptions["output"];
}

/**
 * Bundles the package in the working directory into dist/. Its dependencies and peers stay imports; anything else
 * that it imports is bundled, which loads several times faster. Each `import()` becomes a file of its own.
 */
export function bundle(input: Record<string, string>, { inline = [], output }: BundleSettings = {}): RolldownOptions {
  const manifest: Manifest = JSON.parse(readFileSync("package.json", "utf8"));
  const imported = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }).filter(
    (name) => !inline.includes(name),
  );
  return {
    input,
    platform: "node",
    external: (id) => !inline.includes(id) && imported.some((name) => id === name || id.startsWith(`${name}/`)),
    // The builds run with --silent, which would hide warnings along with the list of files.
    onLog(level, { message }) {
      if (level === "warn") console.warn(message);
    },
    output: {
      dir: "dist",
      format: "esm",
      cleanDir: true,
      sourcemap: true,
      minify: true,
      chunkFileNames: "chunks/[name]-[hash].js",
      plugins: [quickBuiltins(), ownSourceMaps(), licenceNotices()],
      ...output,
    },
  };
}
