import { Graph, layout } from "@dagrejs/dagre";
import type { Diagram, DiagramEdge, DiagramNode } from "../graph/diagram.js";
import type { PathTaken } from "./path-taken.js";
import type { Box, Layout, PlacedEdge } from "./types.js";

/** Sizes in pixels. Captions are set in a fixed-width font, so they can be measured without a browser. */
const size = { letter: 7.9, smallLetter: 6.7, step: 46, end: 14, gap: 14, laneTitle: 18, furniture: 96 };

/** The library's time and stack grow faster than a list does, so a longer list is laid out in stretches of this many nodes. */
const stretch = 150;

/** A list or a node that has a size, and can be put anywhere. */
interface Piece {
  width: number;
  height: number;
  put(x: number, y: number, depth: number): void;
}

/** An edge as the library places it. The box is its label's. */
interface Route extends Partial<Box> {
  points?: { x: number; y: number }[];
}

/** What is read of the library's graph, whose own types do not resolve under Node's rules for ES modules. */
interface LaidOut {
  graph(): Partial<Box>;
  nodes(): string[];
  node(key: string): Partial<Box>;
  edges(): { v: string; w: string; name?: string }[];
  edge(edge: { v: string; w: string }): Route;
}

/** Lays a diagram out from the inside: each list by itself, and then its container as one large node. */
export function layOut(diagram: Diagram, path: PathTaken): Layout {
  const drawing: Drawing = { nodes: [], edges: [], lanes: [], path };
  const { width, height, put } = listPiece(diagram, drawing);
  put(0, 0, 0);
  return { width, height, nodes: drawing.nodes, edges: drawing.edges, lanes: drawing.lanes };
}

type Drawing = Pick<Layout, "nodes" | "edges" | "lanes"> & { path: PathTaken };

function nodePiece({ key, kind, name, detail, step, inner }: DiagramNode, drawing: Drawing): Piece {
  const caption: [string, string] = [cut(name, 32), cut(detail ? `${kind} · ${detail}` : kind, 38)];
  const parts = inner.map((list) => ({ name: list.title, ...listPiece(list, drawing) }));
  const inset = kind === "parallel" ? { x: size.gap, y: size.laneTitle } : { x: 0, y: 0 };
  const widths = parts.map(({ width, name }) => Math.max(width, columns(name) * size.smallLetter) + 2 * inset.x);
  const row = widths.reduce((total, width) => total + width + size.gap, size.gap);
  const tallest = Math.max(0, ...parts.map(({ height }) => height + 1.5 * inset.y));
  const text = Math.max(
    columns(caption[0]) * size.letter + size.furniture,
    columns(caption[1]) * size.smallLetter + 52,
  );
  const width = step ? Math.ceil(Math.max(160, text, row)) : size.end;
  const height = step ? size.step + (parts.length > 0 ? tallest + 1.5 * size.gap : 0) : size.end;
  function put(x: number, y: number, depth: number): void {
    const tally = drawing.path.nodes.get(key) ?? {};
    drawing.nodes.push({ key, kind, caption, depth, isContainer: parts.length > 0, tally, x, y, width, height });
    let left = x + (width - row) / 2 + size.gap;
    const top = y + size.step + size.gap / 2;
    parts.forEach((part, at) => {
      const room = widths[at] ?? 0;
      if (part.name) drawing.lanes.push({ name: part.name, x: left, y: top, width: room, height: tallest });
      part.put(left + (room - part.width) / 2, top + inset.y, depth + 1);
      left += room + size.gap;
    });
  }
  return { width, height, put };
}

function listPiece({ nodes, edges }: Diagram, drawing: Drawing): Piece {
  const pieces = new Map(nodes.map((node) => [node.key, nodePiece(node, drawing)]));
  const boxes = new Map<string, Box>();
  const routes = new Map<DiagramEdge, Route>();
  let [width, height] = [0, 0];
  for (let from = 0; from < nodes.length; from += stretch) {
    const graph = laidOut([...pieces].slice(from, from + stretch), edges);
    const left = from > 0 ? width + 2 * size.gap : 0;
    for (const key of graph.nodes()) boxes.set(key, boxOf(graph.node(key), left, 0));
    for (const name of graph.edges())
      routes.set(edges[Number(name.name)] as DiagramEdge, moved(graph.edge(name), left));
    width = left + (graph.graph().width ?? 0);
    height = Math.max(height, graph.graph().height ?? 0);
  }
  function put(x: number, y: number, depth: number): void {
    for (const [key, box] of boxes) pieces.get(key)?.put(x + box.x, y + box.y, depth);
    for (const edge of edges) {
      const route = routes.get(edge) ?? straight(boxes.get(edge.from) as Box, boxes.get(edge.to) as Box, edge);
      const drawn = edge.from === edge.to ? loop(boxes.get(edge.to) as Box, route) : route;
      drawing.edges.push(placedEdge(edge, drawn, x, y, drawing.path.edges.get(edge) ?? 0));
    }
  }
  return { width, height, put };
}

function laidOut(pieces: [string, Piece][], edges: DiagramEdge[]): LaidOut {
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ nodesep: 28, ranksep: 26, edgesep: 14 });
  for (const [key, { width, height }] of pieces) graph.setNode(key, { width, height });
  edges.forEach((edge, at) => {
    if (graph.hasNode(edge.from) && graph.hasNode(edge.to))
      graph.setEdge(
        edge.from,
        edge.to,
        { ...labelSize(edge), labelpos: "c", weight: edge.onError ? 1 : 3 },
        String(at),
      );
  });
  layout(graph);
  return graph;
}

function labelSize({ label }: DiagramEdge): { width: number; height: number } {
  return label ? { width: columns(cut(label, 24)) * size.smallLetter + 12, height: 18 } : { width: 0, height: 0 };
}

/** The library places things by their centres. */
function boxOf({ x = 0, y = 0, width = 0, height = 0 }: Partial<Box>, left: number, top: number): Box {
  return { x: Math.round(left + x - width / 2), y: Math.round(top + y - height / 2), width, height };
}

function moved(route: Route, left: number): Route {
  return { ...route, x: (route.x ?? 0) + left, points: route.points?.map(({ x, y }) => ({ x: x + left, y })) ?? [] };
}

/** An edge from a node to itself. The library leaves room for it and places its label, but its points miss the node. */
function loop({ x, y, width, height }: Box, route: Route): Route {
  const [side, middle] = [x + width, y + height / 2];
  const far = Math.max(route.x ?? 0, side + size.gap);
  const corners = [
    [side, -12],
    [far, -22],
    [far, 22],
    [side, 12],
  ] as const;
  return { ...route, y: middle, points: corners.map(([across, down]) => ({ x: across, y: middle + down })) };
}

/** An edge between two stretches. */
function straight(from: Box, to: Box, edge: DiagramEdge): Route {
  const [a, b] = [
    { x: from.x + from.width / 2, y: from.y + from.height },
    { x: to.x + to.width / 2, y: to.y },
  ];
  return { ...labelSize(edge), x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, points: [a, b] };
}

function placedEdge(
  { label, when, onError }: DiagramEdge,
  route: Route,
  x: number,
  y: number,
  taken: number,
): PlacedEdge {
  const points = (route.points ?? []).map((point): [number, number] => [
    Math.round(x + point.x),
    Math.round(y + point.y),
  ]);
  return { points, label: label ? { ...boxOf(route, x, y), text: cut(label, 24) } : undefined, when, onError, taken };
}

/** Letters of East Asian scripts take two columns. */
function columns(text: string): number {
  return [...text].reduce((total, letter) => total + (letter > "\u2e7f" ? 2 : 1), 0);
}

function cut(text: string, most: number): string {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}
