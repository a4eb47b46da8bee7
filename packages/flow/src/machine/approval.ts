import type { Plan, Step } from "../plan/types.js";
import { listOf } from "./lookup.js";
import type { State, Thread } from "./state.js";

/**
 * Notes what a finished step does to the thread's approval. One is for the first destructive call that follows if the
 * list has any, and otherwise for the very next step. One that a lane or sub-skill left unused passes to its caller.
 */
export function settleApproval({ plan }: State, thread: Thread, step: Step): void {
  if (thread.approval && step.type !== "ask") {
    const hasAny = listOf(plan, thread.list).steps.some((other) => isDestructive(plan, other));
    if (!hasAny || isDestructive(plan, step)) thread.approval = undefined;
  }
  if (!thread.innerApproval) return;
  thread.approval = thread.innerApproval;
  thread.innerApproval = undefined;
}

function isDestructive(plan: Plan, step: Step): boolean {
  if (step.type === "call") return step.yes;
  return listsIn(plan, step).some((list) => listOf(plan, list).steps.some((inner) => isDestructive(plan, inner)));
}

function listsIn(plan: Plan, step: Step): string[] {
  if (step.type === "for_each") return [step.list];
  if (step.type === "parallel") return step.lanes.map(({ list }) => list);
  return step.type === "flow" ? [plan.flows[step.flow]?.list ?? []].flat() : [];
}
