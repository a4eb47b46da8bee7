import { fileURLToPath } from "node:url";
import type { Plugin } from "rolldown";

const standIn = fileURLToPath(new URL("text-width.js", import.meta.url));

/** Gives text-width.js to everything that imports string-width. */
export function quickWidth(): Plugin {
  return {
    name: "quick-width",
    resolveId: {
      filter: { id: /^string-width$/ },
      handler: (_id, importer) => (importer === standIn ? null : standIn),
    },
  };
}
