import { isRecord, type JsonSchema } from "@kit/contract";
import { mapValues } from "./map-json.js";

const schemaMaps = ["properties", "patternProperties", "$defs", "definitions", "dependentSchemas", "dependencies"];
const values = ["const", "enum", "default", "examples"];

/** A schema without the forms of draft-04 and OpenAPI 3.0 that ajv refuses. It means the same. */
export function modernised(schema: JsonSchema): JsonSchema {
  const copy = mapValues(schema, (value, key) => {
    if (values.includes(key)) return value;
    return schemaMaps.includes(key) && isRecord(value) ? mapValues(value, inner) : inner(value);
  });
  delete copy.id;
  if (copy.type === undefined) delete copy.nullable;
  if (typeof copy.exclusiveMinimum === "boolean")
    copy.exclusiveMinimum = copy.exclusiveMinimum ? copy.minimum : undefined;
  if (typeof copy.exclusiveMaximum === "boolean")
    copy.exclusiveMaximum = copy.exclusiveMaximum ? copy.maximum : undefined;
  return copy;
}

function inner(value: unknown): unknown {
  return Array.isArray(value) ? value.map(inner) : isRecord(value) ? modernised(value) : value;
}
