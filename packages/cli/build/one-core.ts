import type { ChunkingContext, OutputOptions } from "rolldown";

/**
 * Puts all that a plain call needs into index.js, since each file costs a start about half a millisecond. The other
 * entries and the lazy chunks take it from there, under short names that the types do not show.
 */
export const oneCore: OutputOptions["codeSplitting"] = {
  groups: [{ debugName: "core", name: (id, graph) => (isInCore(id, graph) ? "index" : null) }],
};

/** Whether src/index.ts reaches a module without an `import()`. */
function isInCore(id: string, graph: ChunkingContext, seen = new Set<string>()): boolean {
  if (/[\\/]src[\\/]index\.ts$/.test(id)) return true;
  seen.add(id);
  return (graph.getModuleInfo(id)?.importers ?? []).some((by) => !seen.has(by) && isInCore(by, graph, seen));
}
