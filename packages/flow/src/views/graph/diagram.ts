import { expected, listOf } from "../../machine/lookup.js";
import { edgesOf } from "../../plan/graph.js";
import type { Plan, Step } from "../../plan/types.js";

/** A step, or one of a list's two ends. */
export interface DiagramNode {
  /** Its place in the whole flow, as in `each/check`. A list's ends are `each/(start)` and `each/(end)`. */
  key: string;
  kind: Step["type"] | "start" | "end";
  name: string;
  /** What it does, in a few words. */
  detail: string;
  step?: Step | undefined;
  /** The lists inside it: a for_each's steps, each lane, or a sub-skill. */
  inner: Diagram[];
}

/** A way from one node to another of the same list. */
export interface DiagramEdge {
  from: string;
  to: string;
  label: string;
  /** The name of the branch that it is. */
  branch?: string | undefined;
  /** That branch's condition. */
  when?: string | undefined;
  onError: boolean;
}

/** One list of steps, as every drawing shows it. */
export interface Diagram {
  /** A lane's name. */
  title: string;
  nodes: DiagramNode[];
  edges: DiagramEdge[];
}

/** A sub-skill is drawn at each use, so nested ones multiply. Past this many nodes, one that was drawn stays closed. */
const repeatLimit = 500;

/** A plan as nested lists of nodes and edges. */
export function diagramOf(plan: Plan): Diagram {
  const drawn = new Set<string>();
  let size = 0;

  function draw(list: string, prefix: string, title = ""): Diagram {
    const { steps } = listOf(plan, list);
    drawn.add(list);
    size += steps.length;
    const end = (kind: "start" | "end"): DiagramNode => ({
      key: endKey(prefix, kind),
      kind,
      name: kind,
      detail: "",
      inner: [],
    });
    const nodes = steps.map((step): DiagramNode => {
      const key = prefix + step.id;
      return { key, kind: step.type, name: step.id, detail: detailOf(step), step, inner: inside(step, key) };
    });
    const edges = steps.flatMap((step) => waysOn(step, prefix));
    const entry = {
      from: endKey(prefix, "start"),
      to: expected(nodes[0], "first step").key,
      label: "",
      onError: false,
    };
    const ends = edges.some(({ to }) => to === endKey(prefix, "end")) ? [end("end")] : [];
    return { title, nodes: [end("start"), ...nodes, ...ends], edges: [entry, ...edges] };
  }

  function inside(step: Step, key: string): Diagram[] {
    if (step.type === "for_each") return [draw(step.list, `${key}/`)];
    if (step.type === "parallel") return step.lanes.map(({ name, list }) => draw(list, `${key}/${name}/`, name));
    if (step.type !== "flow") return [];
    const { list } = expected(plan.flows[step.flow], step.flow);
    return size > repeatLimit && drawn.has(list) ? [] : [draw(list, `${key}/`)];
  }

  return draw(expected(plan.flows["."], "flow").list, "");
}

/** The key of a list's start or end. No step's id can hold a bracket. */
export function endKey(prefix: string, end: "start" | "end"): string {
  return `${prefix}(${end})`;
}

function waysOn(step: Step, prefix: string): DiagramEdge[] {
  return edgesOf(step).map(({ to, onError, label }) => ({
    from: prefix + step.id,
    to: to === null ? endKey(prefix, "end") : prefix + to,
    label: label ?? (onError ? "on error" : step.branches.length > 0 ? "otherwise" : ""),
    branch: label,
    when: step.branches.find(({ name }) => name === label)?.text,
    onError,
  }));
}

function detailOf(step: Step): string {
  switch (step.type) {
    case "llm":
      return step.tool.name;
    case "script":
    case "validator": {
      const [first] = step.args;
      const file = first?.kind === "literal" ? String(first.value) : "-";
      return file.startsWith("-") ? step.executable : file;
    }
    case "call": {
      const { target } = step;
      if (target.kind === "module") return target.export === "default" ? target.module : `${target.export}()`;
      return (target.kind === "mcp" ? [target.server, target.tool] : [target.program, ...target.command]).join(" ");
    }
    case "for_each":
      return step.over.kind === "reference" ? step.over.text : "";
    case "parallel":
      return "";
    case "flow":
      return step.flow;
    case "ask":
      return step.approval ? "approval" : "";
    case "terminal":
      return step.outcome ?? "";
  }
}
