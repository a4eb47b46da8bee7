import type { JsonSchema } from "@kit/contract";

/** A JSON value with each leaf changed. Only the parts that differ are copied. */
export function mapLeaves(value: unknown, change: (leaf: unknown) => unknown): unknown {
  if (typeof value !== "object" || value === null) return change(value);
  let copy: object | undefined;
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    const item: unknown = Reflect.get(value, key);
    const changed = mapLeaves(item, change);
    if (Object.is(changed, item)) continue;
    copy ??= Array.isArray(value) ? [...value] : { ...value };
    Reflect.set(copy, key, changed);
  }
  return copy ?? value;
}

/** An object with each of its values changed. */
export function mapValues(record: JsonSchema, change: (value: unknown, key: string) => unknown): JsonSchema {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}
