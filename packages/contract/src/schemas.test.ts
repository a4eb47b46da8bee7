import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import { createGenerator } from "ts-json-schema-generator";
import { expect, test } from "vitest";
import { errorCodes, exitCodes } from "./index.js";

// The types are the source. `pnpm schemas` rewrites the files from them.
const documents = {
  "agent-context": "AgentContext",
  "artifact-reference": "ArtifactReference",
  "check-verdict": "CheckVerdict",
  "command-description": "CommandDescription",
  "error-envelope": "ErrorEnvelope",
  "fallback-context": "FallbackContext",
  "flow-definition": "FlowDefinition",
  "program-description": "ProgramDescription",
  "run-manifest": "RunManifest",
  "run-result": "RunResult",
  "status-file": "StatusFile",
  "stream-summary": "StreamSummary",
  "trace-event": "TraceEvent",
  "warning-envelope": "WarningEnvelope",
};

// Fields may be added without a new schema_version, so no object is closed.
const generator = createGenerator({
  path: "src/index.ts",
  skipTypeCheck: true,
  topRef: false,
  additionalProperties: true,
});

function toDraft2020(key, value) {
  if (key === "$ref") return value.replace("#/definitions/", "#/$defs/");
  if (!Array.isArray(value?.items)) return value;
  const { items, ...rest } = value;
  return { ...rest, prefixItems: items };
}

test.each(Object.entries(documents))("schemas/%s.json is valid and matches the type %s", async (file, type) => {
  const { $schema, definitions, ...body } = generator.createSchema(type);
  const $defs = Object.keys(definitions).length > 0 ? definitions : undefined;
  const schema = { $schema: "https://json-schema.org/draft/2020-12/schema", title: type, ...body, $defs };
  const text = `${JSON.stringify(schema, toDraft2020, 2)}\n`;
  expect(new Ajv2020({ allowUnionTypes: true }).compile(JSON.parse(text))(undefined)).toBe(false);
  await expect(text).toMatchFileSnapshot(`../schemas/${file}.json`);
});

test("docs/contract.md ends with the table of codes", async () => {
  const file = "../../../docs/contract.md";
  const page = readFileSync(new URL(file, import.meta.url), "utf8");
  const rows = Object.entries(errorCodes).map(([code, [name, category, meaning, scope]]) => {
    const status = exitCodes[name] ?? `${exitCodes.SIGINT}, ${exitCodes.SIGTERM}`;
    return `| \`${code}\` | ${status} | \`${category}\` | ${meaning}${scope ? ` (${scope})` : ""} |\n`;
  });
  const head = "| Code | Exit | Category | Meaning |\n|---|---|---|---|\n";
  await expect(page.slice(0, page.indexOf(head)) + head + rows.join("")).toMatchFileSnapshot(file);
});
