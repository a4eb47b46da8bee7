import { resolve } from "node:path";
import type { ChunkingContext, OutputOptions } from "rolldown";

/**
 * Puts all that some modules reach without an `import()` into one file, since each file costs a start about half a
 * millisecond. `chunks` gives those modules by the file's name. A module that several reach goes to the first.
 */
export function chunksOf(chunks: Record<string, string[]>): OutputOptions["codeSplitting"] {
  const groups = Object.entries(chunks).map(([name, modules]) => {
    const roots = modules.map((module) => resolve(module));
    return {
      debugName: name,
      name: (id: string, graph: ChunkingContext) => (isReached(id, roots, graph) ? name : null),
    };
  });
  return { groups };
}

function isReached(id: string, roots: string[], graph: ChunkingContext, seen = new Set<string>()): boolean {
  if (roots.includes(id)) return true;
  seen.add(id);
  return (graph.getModuleInfo(id)?.importers ?? []).some((by) => !seen.has(by) && isReached(by, roots, graph, seen));
}
