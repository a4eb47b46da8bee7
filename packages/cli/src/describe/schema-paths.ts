import { isRecord, type JsonSchema } from "@kit/contract";
import { dereferenced } from "./schema-references.js";

/** Kit's format for a path, and those of pydantic. */
const pathFormat = /^(file-|directory-)?path$/;

/** A value in which each text that its schema calls a path, however deep, has gone through `change`. */
export function mapPaths(whole: unknown, root: JsonSchema, change: (path: string) => string): unknown {
  const visit = (given: unknown, schema: unknown, depth = 0): unknown => {
    // References may go round in a circle without coming any nearer to a value.
    if (!isRecord(schema) || depth > 8) return given;
    const { format, items, prefixItems, properties, patternProperties, additionalProperties, allOf, anyOf, oneOf } =
      dereferenced(schema, root);
    // What may be either a path or some other text is left alone.
    const fitting = [anyOf ?? oneOf ?? []].flat().filter((choice) => mayHold(dereferenced(choice, root), given));
    const parts = [allOf ?? [], fitting.length === 1 ? fitting : []].flat();
    const value = parts.reduce((changed: unknown, part) => visit(changed, part, depth + 1), given);
    if (typeof value === "string") return pathFormat.test(String(format)) ? change(value) : value;
    if (Array.isArray(value)) return value.map((item, at) => visit(item, Object(prefixItems ?? items)[at] ?? items));
    if (!isRecord(value) || !(properties || additionalProperties)) return value;
    const schemaOf = (key: string) =>
      isRecord(properties) && Object.hasOwn(properties, key)
        ? properties[key]
        : !patternProperties && additionalProperties;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, visit(item, schemaOf(key))]));
  };
  return hasPaths(root) ? visit(whole, root) : whole;
}

/** Most schemas have none, and then a large value need not be walked. */
function hasPaths(part: unknown): boolean {
  if (typeof part !== "object" || part === null) return false;
  return (
    ("format" in part && typeof part.format === "string" && pathFormat.test(part.format)) ||
    Object.values(part).some(hasPaths)
  );
}

function mayHold({ type }: JsonSchema, value: unknown): boolean {
  return type === undefined || [type].flat().includes(Array.isArray(value) ? "array" : typeof value);
}
