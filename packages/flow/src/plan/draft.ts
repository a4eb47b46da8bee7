import type { Report } from "./diagnostics.js";
import type { Sources } from "./sources.js";
import type { Plan, Position, Reference, Step } from "./types.js";
import type { Leaf } from "./yaml-tree.js";

/** A list of steps while its flow compiles. */
export interface ListDraft {
  id: string;
  steps: Map<string, Step>;
  /** The list and step that it is nested in. */
  outer?: { list: ListDraft; step: string } | undefined;
  inItem: boolean;
  depth: number;
  /** The lists nested in each of its steps. */
  inner: Map<string, ListDraft[]>;
}

/** A reference, and where it stands. */
export interface Use {
  reference: Reference;
  at: Position;
  list: ListDraft;
  /** Absent in the flow's `returns`. */
  step?: string | undefined;
  /** Whether the step has run by then, as in its branches. */
  finished: boolean;
  /** Whether the machine itself reads the value. */
  byMachine: boolean;
}

/** One FLOWSCRIPT.md while it compiles: what its steps share, and what is checked once all are read. */
export interface FlowDraft {
  plan: Plan;
  directory: string;
  report: Report;
  sources: Sources;
  stepIds: ReadonlySet<string>;
  lists: ListDraft[];
  uses: Use[];
  /** Where each branch and output was written. */
  places: Map<object, Position>;
  hasErrors(): boolean;
  /** Compiles a sub-skill, and gives its key in the plan. */
  subSkill(leaf: Leaf): string | undefined;
}

/** Where a part of the flow was written. */
export function placeOf({ places }: FlowDraft, part: object, step: Step): Position {
  return places.get(part) ?? step.at;
}
