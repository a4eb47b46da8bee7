import { decode, encode, type SourceMapSegment } from "@jridgewell/sourcemap-codec";
import type { Plugin } from "rolldown";

interface SourceMap {
  sources: string[];
  sourcesContent: (string | null)[];
  names: string[];
  mappings: string;
}

/**
 * Keeps source maps to this repository's code, whose text they hold. The bundled libraries' would be most of an
 * installed package, so their code is marked as having no source.
 */
export function ownSourceMaps(): Plugin {
  return {
    name: "own-source-maps",
    generateBundle: {
      order: "pre",
      handler(_options, files) {
        for (const chunk of Object.values(files)) {
          const file = files[`${chunk.fileName}.map`];
          if (chunk.type !== "chunk" || file?.type !== "asset") continue;
          const map = withoutLibraries(JSON.parse(String(file.source)));
          if (map.sources.length > 0) {
            file.source = JSON.stringify(map);
          } else {
            delete files[file.fileName];
            chunk.code = chunk.code.replace(/\/\/# sourceMappingURL=.*\s*$/, "");
          }
        }
      },
    },
  };
}

function withoutLibraries(map: SourceMap) {
  const isOwn = map.sources.map((source) => /\.[jt]s$/.test(source) && !source.includes("node_modules/"));
  const [sources, names] = [new Map<number, number>(), new Map<number, number>()];
  const lines = decode(map.mappings).map((line) =>
    line
      .map(([column, source, row = 0, offset = 0, name]): SourceMapSegment => {
        if (source === undefined || !isOwn[source]) return [column];
        const place = [column, renumber(sources, source), row, offset] as const;
        return name === undefined ? [...place] : [...place, renumber(names, name)];
      })
      .filter((segment, at, all) => segment.length > 1 || all[at - 1]?.length !== 1),
  );
  const pick = <T>(list: T[], kept: Map<number, number>) => [...kept.keys()].map((at) => list[at]);
  return {
    ...map,
    sources: pick(map.sources, sources),
    sourcesContent: pick(map.sourcesContent, sources),
    names: pick(map.names, names),
    mappings: encode(lines),
    ignoreList: undefined,
    x_google_ignoreList: undefined,
  };
}

function renumber(kept: Map<number, number>, old: number): number {
  const found = kept.get(old) ?? kept.size;
  kept.set(old, found);
  return found;
}
