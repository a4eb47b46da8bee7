import { isRecord, type Json, type JsonObject, toJson } from "@kit/contract";
import { own } from "./lookup.js";

/** The part of a value at a path of fields, if it is there. A list also has `length`, and nothing has a null field. */
export function pick(value: Json | undefined, fields: readonly string[]): Json | undefined {
  let found = value;
  for (const field of fields) {
    if (found === null) return null;
    if (Array.isArray(found))
      found = field === "length" ? found.length : /^\d+$/.test(field) ? found[Number(field)] : undefined;
    else found = isRecord(found) ? own(found, field) : undefined;
  }
  return found;
}

/** `over` laid on `base`. Objects merge field by field, and anything else replaces. */
export function merge(base: JsonObject, over: JsonObject): JsonObject {
  const fields = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(over)) {
    const below = fields.get(key);
    fields.set(key, isRecord(below) && isRecord(value) ? merge(below, value) : value);
  }
  return Object.fromEntries(fields);
}

/** Text as it is, and any other value as JSON. */
export function asText(value: Json): string {
  return typeof value === "string" ? value : toJson(value);
}
