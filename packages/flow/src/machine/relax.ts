import { isRecord, type JsonSchema } from "@kit/contract";

const schemaMaps = ["properties", "patternProperties", "$defs", "definitions", "dependentSchemas"];
const schemas = ["items", "prefixItems", "additionalProperties", "allOf", "anyOf", "oneOf", "then", "else"];
const demands = ["required", "dependentRequired", "minProperties"];

/**
 * A schema that demands no field, at any depth, and is otherwise the same. It lets a model leave out what a request
 * does not say, and a user answer only what was asked. `if` and `not` keep theirs, since there they are tests.
 */
export function relax(schema: JsonSchema): JsonSchema {
  const fields = Object.entries(schema).flatMap(([key, value]): [string, unknown][] => {
    if (demands.includes(key)) return [];
    if (schemaMaps.includes(key) && isRecord(value)) {
      return [[key, Object.fromEntries(Object.entries(value).map(([name, part]) => [name, relaxAny(part)]))]];
    }
    // Without their required fields, several alternatives may match at once.
    if (key === "oneOf") return "anyOf" in schema ? [] : [["anyOf", relaxAny(value)]];
    return [[key, schemas.includes(key) ? relaxAny(value) : value]];
  });
  return Object.fromEntries(fields);
}

function relaxAny(value: unknown): unknown {
  return Array.isArray(value) ? value.map(relaxAny) : isRecord(value) ? relax(value) : value;
}
