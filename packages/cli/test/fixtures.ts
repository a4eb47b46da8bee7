import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseErrorEnvelope, parseJson } from "@kit/contract";
import { expect } from "vitest";
import { program, run } from "../src/index.js";
import { compileSchema } from "../src/json-schema/index.js";

export const sample = fileURLToPath(new URL("programs/sample.mjs", import.meta.url));

/** A one-command program that gives back its input. */
export function echo(input, more = {}) {
  return program({ name: "echo", version: "1.0.0", summary: "Echo", input, run: (given) => given, ...more });
}

/** A one-command program with this handler and no options. */
export const doing = (run, more = {}) => echo({}, { run, ...more });

/** A one-command program with this result. */
export const giving = (value, more = {}) => doing(() => value, more);

/** A program of these commands. */
export function group(commands, more = {}) {
  return program({ name: "app", version: "1.0.0", summary: "An app", commands, ...more });
}

/** Runs a command line in memory, with an empty environment, and parses what it printed. */
export async function call(app, argv, host = {}) {
  const outcome = await run(app, argv, { env: {}, ...host });
  const error = parseErrorEnvelope(outcome.stderr)?.error;
  return Object.defineProperty({ ...outcome, error }, "json", { get: () => parseJson(outcome.stdout) });
}

/** A new directory that holds these files. */
export function folder(files = {}) {
  const path = mkdtempSync(join(tmpdir(), "cli-"));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(path, name), content);
  return path;
}

/** Each line of some output as JSON. */
export function jsonLines(text) {
  return text
    .trimEnd()
    .split("\n")
    .map((line) => parseJson(line));
}

/** Holds a document to the contract's schema of that name. */
export async function expectValid(name, document) {
  const schema = JSON.parse(readFileSync(new URL(`../../contract/schemas/${name}.json`, import.meta.url), "utf8"));
  expect((await compileSchema(schema))(document)).toEqual([]);
}

/** Starts Node. `saw` waits for a text on stderr, and `ended` for the process and its output. */
export function start(args, options = {}) {
  const child = spawn(process.execPath, args, options);
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const ended = new Promise((resolve) =>
    child.on("close", (status) => resolve({ status, ...output, error: parseErrorEnvelope(output.stderr)?.error })),
  );
  const saw = (text) => expect.poll(() => output.stderr, { timeout: 60_000, interval: 10 }).toContain(text);
  return { child, ended, saw };
}
