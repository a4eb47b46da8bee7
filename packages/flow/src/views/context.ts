import { type ContextMessage, type TraceEvent, toJson } from "@kit/contract";
import { requestOf } from "../machine/bind.js";
import type { Answer } from "../machine/events.js";
import { asText } from "../machine/values.js";
import type { Opening } from "./history.js";

const spoken = new Set([
  "tool_call",
  "tool_result",
  "node_failed",
  "ask_answered",
  "run_started",
  "run_resumed",
  "run_completed",
]);

/** Whether a record makes any difference to the conversation. */
export function isSpoken({ event }: TraceEvent): boolean {
  return spoken.has(event);
}

/**
 * A journal as an agent's conversation. Each tool call stands right before its result, even where steps ran side by
 * side, and one that was cut off has a result that says so.
 */
export function* contextOf(records: Iterable<TraceEvent>): Generator<ContextMessage> {
  const open = new Map<string | undefined, TraceEvent>();
  let calls = 0;
  function* exchange(call: TraceEvent, result: unknown): Generator<ContextMessage> {
    const id = `call_${String(++calls).padStart(4, "0")}`;
    const name = String(call.payload.name);
    open.delete(call.visit);
    yield {
      role: "assistant",
      content: "",
      tool_calls: [{ id, type: "function", function: { name, arguments: toJson(call.payload.arguments) } }],
    };
    yield { role: "tool", tool_call_id: id, name, content: toJson(result) };
  }
  for (const record of records) {
    const { event, visit, payload } = record;
    if (!isSpoken(record)) continue;
    const call = open.get(visit);
    if (event === "tool_call") open.set(visit, record);
    else if (event === "tool_result" && call) yield* exchange(call, payload.result);
    else if (event === "node_failed" && call) yield* exchange(call, { status: "error", error: payload.error });
    else if (event === "run_started") yield { role: "user", content: openingWords(payload as unknown as Opening) };
    else if (event === "ask_answered") yield { role: "user", content: answerWords(payload as Answer) };
    else if (event === "run_resumed" || event === "run_completed") {
      for (const cutOff of [...open.values()]) yield* exchange(cutOff, { status: "interrupted" });
      if (event === "run_completed") yield { role: "assistant", content: String(payload.message) };
    }
  }
}

function openingWords({ request, intake }: Opening): string {
  return requestOf({ request, given: intake.given });
}

function answerWords(answer: Answer): string {
  return "request" in answer ? answer.request : asText(answer.value);
}
