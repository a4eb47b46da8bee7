import { isRecord, type JsonSchema } from "@kit/contract";
import { isAnnotation } from "../define/option.js";
import { mapValues } from "../json-schema/map-json.js";

/** Keywords whose values are data, in which a `$ref` means nothing. */
const dataKeywords = new Set(["const", "default", "enum", "examples"]);
const mapKeywords = new Set(["properties", "patternProperties", "dependentSchemas", "$defs", "definitions"]);

/** What a reference within a document points to, if anything. */
function target(ref: unknown, root: JsonSchema): unknown {
  if (typeof ref !== "string" || !/^#(\/|$)/.test(ref)) return undefined;
  let found: unknown = root;
  for (const part of ref.split("/").slice(1)) {
    const key = new URLSearchParams(`k=${part.replace(/[+&]/g, encodeURIComponent)}`).get("k") ?? "";
    const name = key.replaceAll("~1", "/").replaceAll("~0", "~");
    found =
      typeof found === "object" && found !== null && Object.hasOwn(found, name) ? Reflect.get(found, name) : undefined;
  }
  return found;
}

/** A schema with its own `$ref`, or an `allOf` of one, merged in where no keyword is lost by it. */
export function dereferenced(schema: unknown, root: JsonSchema, depth = 0): JsonSchema {
  if (!isRecord(schema)) return schema === false ? { not: {} } : {};
  const { $ref, allOf, ...rest } = schema;
  const only = $ref === undefined && Array.isArray(allOf) && allOf.length === 1;
  const base = only ? allOf[0] : allOf === undefined ? target($ref, root) : undefined;
  if (base === undefined || depth > 32) return schema;
  const resolved = dereferenced(base, root, depth + 1);
  const clash = (key: string) => key in resolved && resolved[key] !== rest[key] && !isAnnotation(key);
  return Object.keys(rest).some(clash) ? schema : { ...resolved, ...rest };
}

/** A part of `root` as a document of its own, which carries just the definitions that it refers to. */
export function selfContained(schema: JsonSchema, root: JsonSchema): JsonSchema {
  const names = new Map<unknown, string>();
  const $defs = new Map<string, unknown>();
  const define = (ref: string): string => {
    const found = target(ref, root);
    if (found === undefined) return ref;
    let name = names.get(found);
    if (name === undefined) {
      name = ref.replace(/^.*\//, "").replace(/[^\w.-]+/g, "_");
      while ($defs.has(name)) name += "_";
      names.set(found, name);
      $defs.set(name, true).set(name, copy(found));
    }
    return `#/$defs/${name}`;
  };
  const copy = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(copy);
    if (!isRecord(value)) return value;
    const { $defs: _, definitions, $schema, $id, ...keywords } = value;
    return mapValues(keywords, (item, keyword) => {
      if (keyword === "$ref" && typeof item === "string") return define(item);
      if (mapKeywords.has(keyword) && isRecord(item)) return mapValues(item, copy);
      return dataKeywords.has(keyword) ? item : copy(item);
    });
  };
  const body = copy(schema) as JsonSchema;
  return $defs.size > 0 ? { ...body, $defs: Object.fromEntries($defs) } : body;
}
