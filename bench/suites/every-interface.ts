import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  atMost,
  type Contender,
  type Measurement,
  measure,
  type Row,
  root,
  startOnce,
  time,
} from "../harness/index.js";
import { writeProgram } from "./cli/programs.js";
import { running, skillOf } from "./flow/skills.js";

const kit = [process.execPath, join(root, "packages/cli/bin/kit.js")];
const sizes = [10, 20_000, 200_000];

const declaration = `
import { command, opt } from "@kit/cli";
const row = { type: "object", properties: { id: { type: "integer" }, note: { type: "string" } }, required: ["id"] };
export const echo = command({ summary: "Echo", effect: "read", input: { rows: opt.schema({ type: "array", items: row }) }, run: ({ rows }) => ({ count: rows.length, rows }) });`;

/** One command, which checks a list of records and gives it back, through each way of calling it. Whole processes. */
export default async function* everyInterface(): AsyncIterable<Row> {
  const [, program = ""] = writeProgram(`import { main, program } from "@kit/cli"; import { echo } from "./echo.mjs";
    await main(program({ name: "demo", version: "1", summary: "Demo", commands: { echo } }));`);
  const cwd = dirname(program);
  const server = { command: process.execPath, args: [program, "mcp"] };
  const files = {
    "echo.mjs": declaration,
    "library.mjs": `import { readFileSync } from "node:fs"; import { invoke } from "@kit/cli"; import { echo } from "./echo.mjs";
      console.log(JSON.stringify(await invoke(echo, JSON.parse(readFileSync(0, "utf8")), { env: process.env })));`,
    ".mcp.json": JSON.stringify({ mcpServers: { cold: server, warm: { ...server, env: { WARM: "1" } } } }),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);

  await startOnce("the daemon", { command: [...kit, "daemon", "start", "warm"], cwd });
  try {
    const results: Record<string, Measurement>[] = [];
    for (const size of sizes) results.push(await measure(waysFor(size, program), { runs: size === sizes[0] ? 25 : 5 }));
    for (const way of Object.keys(results[0] ?? {})) {
      const [, large = Number.NaN, largest = Number.NaN] = results.map((result) => result[way]?.ms);
      yield {
        work: `${way}: 10, 20,000 and 200,000 records (10 MB)`,
        ours: results.map((result) => time(result[way]?.ms ?? Number.NaN)).join(", "),
        target: atMost(largest / large, 12, "× a tenth's"),
      };
    }
  } finally {
    await startOnce("the daemon", { command: [...kit, "daemon", "stop", "warm"], cwd });
  }
}

function waysFor(count: number, program: string): Record<string, Contender> {
  const cwd = dirname(program);
  const input = { rows: Array.from({ length: count }, (_, id) => ({ id, note: `Zoë's "note" number ${id}` })) };
  const direct = (...command: string[]): Contender => ({
    command,
    cwd,
    stdin: JSON.stringify(input),
    expect: new RegExp(`^\\{"count":${count},`),
  });
  const step = (target: string): Contender => {
    const flow = `returns: \${a.output.result.count}\nsteps: [{ id: a, type: call, ${target}, input: { rows: "\${user.input.rows}" } }]`;
    const files = {
      "echo.mjs": `export * from ${JSON.stringify(join(cwd, "echo.mjs"))};`,
      ".mcp.json": readFileSync(join(cwd, ".mcp.json"), "utf8"),
    };
    return running(skillOf(flow, input, files), { output: count });
  };
  const echo = ["echo", "--from-json", "-"];
  return {
    Library: direct(process.execPath, "library.mjs"),
    "Command line": direct(process.execPath, program, ...echo),
    "MCP, by a cold kit call": direct(...kit, "call", "cold", ...echo),
    "Daemon, by kit call": direct(...kit, "call", "warm", ...echo),
    "Flow step, in process": step("module: echo.mjs, export: echo"),
    "Flow step, as a program": step(`program: ${JSON.stringify(program)}, command: echo`),
    "Flow step, over MCP": step("mcp: cold, tool: echo"),
  };
}
