import { isRecord, type Json, type JsonSchema } from "@kit/contract";
import { pick } from "../machine/values.js";

/** A part of a schema with its local `$ref`s followed. Anything that cannot be followed says nothing. */
export function resolveSchema(part: unknown, root: JsonSchema): JsonSchema | undefined {
  let found = part;
  for (let hops = 0; isRecord(found) && typeof found.$ref === "string" && hops < 32; hops++) {
    const { $ref, ...beside } = found;
    if (!$ref.startsWith("#")) return undefined;
    const pointer = $ref
      .split("/")
      .slice(1)
      .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    found = { ...Object(pick(root as Json, pointer)), ...beside };
  }
  return isRecord(found) ? found : undefined;
}
