import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseErrorEnvelope } from "@kit/contract";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect } from "vitest";
import { invoiceFiles, invoiceFlow } from "./invoice-skill.js";

export const bin = fileURLToPath(new URL("../bin/flowscript.js", import.meta.url));

/** What a skill's module imports in place of `@kit/cli`, since a scratch directory has no packages. */
export const kitUrl = pathToFileURL(fileURLToPath(new URL("../../cli/dist/index.js", import.meta.url))).href;

/** Functions for call steps, in scripts/fns.mjs of every skill. `mark` leaves a line in the skill's marks file. */
const functions = `
import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
export const echo = (input) => input;
export const value = ({ value }) => value;
export const mark = (input, ctx) => (appendFileSync(join(ctx.cwd, "marks"), ctx.visit + "\\n"), input.value ?? ctx.visit);
export const fail = ({ when = true, code, retryable, unless }, ctx) => {
  mark({}, ctx);
  if (when === true && !(unless && existsSync(join(ctx.cwd, unless)))) throw Object.assign(new Error("It broke"), { code, retryable });
  return "fine";
};
export const sleep = ({ seconds }, ctx) => new Promise((resolve, reject) => {
  mark({}, ctx);
  const timer = setTimeout(resolve, seconds * 1000, ctx.visit);
  ctx.signal.addEventListener("abort", () => (clearTimeout(timer), reject(ctx.signal.reason)));
});
`;

/** FLOWSCRIPT.md for a flow block, given without its version and mode. The block's first line is line 4. */
export const flowFile = (flow: string) =>
  `\`\`\`flow\nversion: 1\nmode: controlled\n${flow.replace(/^\n/, "")}\n\`\`\`\n`;

/** A call step of scripts/fns.mjs, on one line. */
export const call = (id: string, name: string, rest = "") =>
  `{ id: ${id}, type: call, module: scripts/fns.mjs, export: ${name}${rest && `, ${rest}`} }`;

export function writeFiles(directory: string, files: Record<string, unknown>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), typeof content === "string" ? content : JSON.stringify(content));
  }
}

export const scratch = () => mkdtempSync(join(tmpdir(), "flow-"));

/** Writes a skill into a scratch directory. A file that is not text is written as JSON. */
export function makeSkill(flow: string, files: Record<string, unknown> = {}) {
  const directory = join(scratch(), "skill");
  const front = "---\nname: skill\ndescription: A skill for a test.\n---\n";
  writeFiles(directory, { "FLOWSCRIPT.md": flowFile(flow), "SKILL.md": front, "scripts/fns.mjs": functions, ...files });
  return directory;
}

/** A skill with Python scripts. */
export const invoiceSkill = () => makeSkill(invoiceFlow, invoiceFiles);

/** The files of a sub-skill in a directory, for `makeSkill`. */
export const subSkill = (directory: string, flow: string) => ({
  [`${directory}/FLOWSCRIPT.md`]: flowFile(flow),
  [`${directory}/scripts/fns.mjs`]: functions,
});

export const readText = (...path: string[]) => readFileSync(join(...path), "utf8");
export const readJson = (...path: string[]) => JSON.parse(readText(...path));
export const readLines = (...path: string[]) =>
  readText(...path)
    .split("\n")
    .filter(Boolean);

/** The visits that called `mark`, in order. */
export function marksOf(skill: string) {
  return readdirSync(skill).includes("marks") ? readLines(skill, "marks") : [];
}

/** Every file under a directory, by its path there, with its text. */
export function filesOf(directory: string) {
  const entries = readdirSync(directory, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(
    entries.map(({ parentPath, name }) => [
      join(parentPath, name).slice(directory.length + 1),
      readText(parentPath, name),
    ]),
  );
}

const ajv = new Ajv2020({ allowUnionTypes: true });

/** Asserts that a document meets one of the contract's schemas, and gives it back. */
export function conforming(name: string, document) {
  const validate =
    ajv.getSchema(name) ??
    ajv
      .addSchema(readJson(fileURLToPath(new URL(`../../contract/schemas/${name}.json`, import.meta.url))), name)
      .getSchema(name);
  expect(validate?.(document), ajv.errorsText(validate?.errors)).toBe(true);
  return document;
}

/** A run's three runtime files, each checked against its schema, and the context's tool calls. */
export function runtimeOf(skill: string, runId: string) {
  const directory = join(skill, "runs", runId, "runtime");
  const context = conforming("agent-context", readJson(directory, "skill_agent_context.json"));
  const calls = context.flatMap((message, at) =>
    (message.tool_calls ?? []).map(({ function: called }) => ({
      name: called.name,
      args: JSON.parse(called.arguments),
      result: JSON.parse(context[at + 1].content),
    })),
  );
  const trace = readLines(directory, "trace.jsonl").map((line) => conforming("trace-event", JSON.parse(line)));
  return { context, calls, trace, result: conforming("run-result", readJson(directory, "result.json")) };
}

/** Starts the built `flowscript`. `ended` gives its status, its output and its error body. */
export function startFlowscript(
  args: string[],
  { env = {}, cwd = undefined as string | undefined, stdin = "", command = [process.execPath, bin] } = {},
) {
  const child = spawn(command[0], [...command.slice(1), ...args], {
    cwd,
    env: { ...process.env, LC_ALL: "C.UTF-8", ...env },
  });
  child.stdin.on("error", () => {}).end(stdin);
  const text = (stream) => stream.toArray().then((pieces) => Buffer.concat(pieces).toString());
  const ended = Promise.all([
    new Promise((resolve) => child.on("close", resolve)),
    text(child.stdout),
    text(child.stderr),
  ]).then(([status, stdout, stderr]) => ({
    status,
    stdout,
    stderr,
    error: parseErrorEnvelope(stderr)?.error,
    get json() {
      return JSON.parse(stdout);
    },
  }));
  return { child, ended };
}

/** Runs the built `flowscript` to its end. */
export const flowscript = (...args: Parameters<typeof startFlowscript>) => startFlowscript(...args).ended;

/** Waits for something that another process does. */
export const until = (check: () => unknown) => expect.poll(check, { timeout: 60_000, interval: 10 }).toBeTruthy();

/** Whether a process is running. One that only waits to be reaped is not. */
export function isRunning(pid: number) {
  try {
    return process.platform === "linux" ? !/\) Z /.test(readText(`/proc/${pid}/stat`)) : process.kill(pid, 0);
  } catch {
    return false;
  }
}
