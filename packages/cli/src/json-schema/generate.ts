import { type JsonSchema, KitError } from "@kit/contract";
import { _, Ajv, type Options } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import standalone from "ajv/dist/standalone/index.js";
import formats from "ajv-formats";

/** JSON Schema's patterns are Unicode ones, but schemas written for Python have escapes, such as `\-`, that only the older syntax takes. */
const regExp = Object.assign(
  (pattern: string, flags: string) => {
    try {
      return new RegExp(pattern, flags);
    } catch {
      return new RegExp(pattern);
    }
  },
  { code: "((p,f)=>{try{return new RegExp(p,f)}catch{return new RegExp(p)}})" },
);

const options: Options = {
  allErrors: true,
  strict: false,
  strictNumbers: true,
  logger: false,
  ownProperties: true,
  validateSchema: false,
  code: { source: true, regExp, formats: _`require("formats")` },
};

/** The source of a CommonJS module that validates against `schema`. The draft is 2020-12 unless `$schema` names another. */
export function generateValidator(schema: JsonSchema | boolean, checkSchema: boolean): string {
  const { $schema, ...body } = typeof schema === "boolean" ? { $schema: "", allOf: [schema] } : schema;
  const ajv = new (draftOf(String($schema), body))(options);
  formats.default(ajv);
  try {
    if (checkSchema && !ajv.validateSchema(body))
      throw new Error(ajv.errorsText(ajv.errors?.slice(0, 1), { dataVar: "#" }));
    return standalone.default(ajv, ajv.compile({ ...body, $async: false }));
  } catch (cause) {
    throw new KitError("INVALID_DEFINITION", `Not a valid JSON Schema: ${(cause as Error).message}`, { cause });
  }
}

function draftOf(uri: string, body: JsonSchema): typeof Ajv {
  if (uri.includes("2019-09")) return Ajv2019;
  // A list under `items` is draft-07's tuple, which 2020-12 forbids.
  const older = /draft-0\d/.test(uri) || (!uri.includes("2020-12") && JSON.stringify(body).includes('"items":['));
  return older ? Ajv : Ajv2020;
}
