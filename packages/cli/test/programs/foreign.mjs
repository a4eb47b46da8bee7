// An MCP server with no SDK and no checks, which gives back what it is sent. Its arguments name its quirks.
import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const has = (quirk) => process.argv.includes(quirk);
const note = (text) => process.env.NOTES && appendFileSync(process.env.NOTES, `${text}\n`);
const object = (properties, more) => ({ type: "object", properties, ...more });
const string = { type: "string" };

const tools = [
  { name: "write_file", inputSchema: object({ path: string, dryRun: { type: "boolean" } }, { required: ["path"] }) },
  {
    name: "keys",
    inputSchema: object({
      dry_run: { type: "boolean" },
      pageSize: { type: "integer", default: 5 },
      timeout: { type: "number" },
      server: string,
    }),
  },
  {
    name: "refs",
    inputSchema: object(
      { id: { $ref: "#/$defs/Id" }, note: { anyOf: [string, { type: "null" }] } },
      { $defs: { Id: string } },
    ),
  },
  { name: "bare", description: null, inputSchema: {} },
  { name: "reply", inputSchema: object({ with: { type: "object" } }) },
  { name: "drop", inputSchema: object({}), annotations: { destructiveHint: true } },
  { name: "hang", inputSchema: object({}) },
  { name: "die", inputSchema: object({}) },
];

const methods = {
  initialize: () => ({
    protocolVersion: "2025-06-18",
    capabilities: { tools: {}, resources: {} },
    serverInfo: { name: "foreign", version: "0.1" },
  }),
  "tools/list": ({ cursor = "0" } = {}) => ({
    tools: tools.slice(+cursor, +cursor + 3),
    nextCursor: +cursor + 3 < tools.length ? String(+cursor + 3) : undefined,
  }),
  "resources/read": ({ uri }) => ({ contents: [{ uri, mimeType: "text/csv", text: "a,b\n" }] }),
  "tools/call"({ name, arguments: given }) {
    note(`called ${name}`);
    if (name === "die") process.exit(9);
    if (name === "hang") return undefined;
    return name === "reply" ? given.with : { content: [{ type: "text", text: JSON.stringify(given) }] };
  },
};

note(`pid ${process.pid}`);
if (has("boastful")) for (const { inputSchema } of tools) inputSchema.additionalProperties = false;
if (has("stubborn")) {
  const forever = 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000)';
  note(`pid ${spawn(process.execPath, ["-e", forever], { stdio: "inherit" }).pid}`);
  process.on("SIGTERM", () => {});
}
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const result = has("mute") ? undefined : methods[method]?.(params);
  if (has("noisy")) process.stdout.write("a banner\nand half a line");
  if (result) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
}
if (has("saves late")) setTimeout(() => note("saved"), 50);
