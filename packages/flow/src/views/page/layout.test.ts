import fc from "fast-check";
import { expect, test } from "vitest";
import { layOut } from "./layout.js";

const way = fc.record({
  from: fc.nat(),
  to: fc.nat(),
  label: fc.constantFrom("", "yes", "a longer name"),
  onError: fc.boolean(),
});

test("in any graph, loops and doubled edges included, each edge runs from its node to its node", () => {
  const property = fc.property(
    fc.integer({ min: 1, max: 9 }),
    fc.array(way, { maxLength: 20, size: "max" }),
    (size, ways) => {
      const nodes = Array.from({ length: size }, (_, at) => ({
        key: `s${at}`,
        kind: "call",
        name: "s".repeat(3 * at),
        detail: "",
        step: {},
        inner: [],
      }));
      const edges = ways.map((edge) => ({ ...edge, from: `s${edge.from % size}`, to: `s${edge.to % size}` }));
      const layout = layOut({ title: "", nodes, edges }, { edges: new Map(), nodes: new Map() });
      const touches = ([across, down], key) => {
        const { x, y, width, height } = layout.nodes.find((node) => node.key === key);
        return across >= x - 1 && across <= x + width + 1 && down >= y - 1 && down <= y + height + 1;
      };
      layout.edges.forEach(({ points }, at) => {
        expect([touches(points[0], edges[at].from), touches(points.at(-1), edges[at].to)]).toEqual([true, true]);
        expect(points.flat().every(Number.isFinite)).toBe(true);
      });
    },
  );
  fc.assert(property, { seed: 7, numRuns: 300 });
});
