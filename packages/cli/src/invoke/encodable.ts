import { KitError, toJson } from "@kit/contract";

/** A report must not fail over one of its details, so a field that JSON cannot hold is replaced by the reason. */
export function encodable(fields: Record<string, unknown>): Record<string, unknown> {
  const entries = Object.entries(fields).map(([key, value]) => {
    try {
      toJson(value);
      return [key, value];
    } catch (thrown) {
      return [key, typeof value === "number" ? String(value) : KitError.from(thrown).message];
    }
  });
  return Object.fromEntries(entries);
}
