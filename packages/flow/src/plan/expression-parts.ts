import type { Json } from "@kit/contract";
import type { Expression, Reference } from "./types.js";

/** Every reference in an expression. */
export function referencesIn(expression: Expression): Reference[] {
  switch (expression.kind) {
    case "literal":
      return [];
    case "reference":
      return [expression];
    case "text":
      return expression.parts.flatMap(referencesIn);
    case "list":
      return expression.items.flatMap(referencesIn);
    case "object":
      return expression.fields.flatMap(([, value]) => referencesIn(value));
  }
}

/** The value of an expression that has no references. */
export function constant(expression: Expression): Json {
  if (expression.kind === "list") return expression.items.map(constant);
  if (expression.kind === "object")
    return Object.fromEntries(expression.fields.map(([key, value]) => [key, constant(value)]));
  return expression.kind === "literal" ? expression.value : null;
}
