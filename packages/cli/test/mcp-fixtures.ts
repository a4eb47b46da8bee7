import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseJson } from "@kit/contract";
import { expect, vi } from "vitest";
import { isAlive } from "../src/daemon/locate.js";
import { httpRequest } from "../src/mcp/http-request.js";
import { folder, start } from "./fixtures.js";

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const kitBin = here("../bin/kit.js");
export const served = here("programs/served.mjs");
export const nodeEntry = (...args) => ({ command: process.execPath, args });

/** A directory with a .mcp.json, and `kit` to run in it. */
export function project(mcpServers, files = {}) {
  const cwd = folder({ ".mcp.json": JSON.stringify({ mcpServers }), ...files });
  const begin = (args, env = {}) => start([kitBin, ...args], { cwd, env: { ...process.env, ...env } });
  return { cwd, begin, kit: async (...args) => parsed(await begin(args).ended) };
}

/** An ended process, with its stdout as `json`. */
export function parsed(ended) {
  return Object.defineProperty(ended, "json", { get: () => parseJson(ended.stdout) });
}

/** The lines that a server has noted in a file. */
export function notesIn(file) {
  return existsSync(file) ? readFileSync(file, "utf8").trimEnd().split("\n") : [];
}

/** Like `expect.poll`, which works neither in a hook nor in a concurrent test. */
export function eventually(look) {
  const waiting = (matcher) => (wanted) =>
    vi.waitFor(() => expect(look())[matcher](wanted), { timeout: 60_000, interval: 10 });
  return Object.fromEntries(
    ["toBe", "toEqual", "toContain", "toHaveLength", "toBeGreaterThan"].map((name) => [name, waiting(name)]),
  );
}

/** The processes that have noted their ids in a file and still run. */
export function survivors(file) {
  const pids = notesIn(file).flatMap((line) => /^(?:pid|started) (\d+)/.exec(line)?.[1] ?? []);
  expect(pids).not.toEqual([]);
  return pids.map(Number).filter(isAlive);
}

/** Starts `served mcp --http` on a free port. */
export async function serveHttp(...args) {
  const server = start([served, "mcp", "--http", "0", ...args]);
  let said = "";
  server.child.stderr.on("data", (text) => {
    said += text;
  });
  await eventually(() => said).toContain("}\n");
  const { url, token_file } = JSON.parse(said.split("\n")[0]).data;
  const headers = token_file ? { Authorization: `Bearer ${readFileSync(token_file, "utf8")}` } : {};
  const stop = (signal) => server.child.kill(signal) && server.ended;
  return { url, token_file, headers, stop };
}

/** Posts to a server that a test has started. Unlike `fetch`, it sends any Host. */
export async function send(url, headers, body) {
  const usual = { "Content-Type": "application/json", Accept: "application/json, text/event-stream" };
  const answer = await httpRequest(new URL(url), { method: "POST", headers: { ...usual, ...headers }, body });
  return { status: answer.statusCode, text: Buffer.concat(await answer.toArray()).toString() };
}
