import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseErrorEnvelope, toJson } from "@kit/contract";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { askDaemon, callDaemon } from "../src/daemon/client.js";
import { openServer } from "../src/mcp/client/open.js";
import { resultOf } from "../src/mcp/tools/result.js";
import { folder, start } from "./fixtures.js";
import { eventually, nodeEntry, notesIn, parsed, project, send, served, serveHttp } from "./mcp-fixtures.js";

const config = join(folder({ "c.yaml": "echo:\n  region: south\n" }), "c.yaml");
const stdio = nodeEntry(served, "mcp", "--config", config);
const roads = {};
const http = await serveHttp("--config", config);
const { kit, cwd } = project({ served: stdio, cold: stdio, remote: { url: http.url, headers: http.headers } });
const daemon = { url: "", token: "" };

beforeAll(async () => {
  // These make no check of their own, so what is compared is the server's.
  for (const [name, entry] of Object.entries({ stdio, http })) {
    const server = await openServer(entry, {});
    roads[name] = Object.assign((tool, input, options = {}) => resultOf(server, tool, input, options), {
      close: () => server.close(),
    });
  }
  const { url, token_file } = (await kit("daemon", "start", "served")).json;
  Object.assign(daemon, { url, token: readFileSync(token_file, "utf8").trim() });
  roads.daemon = (tool, input, options = {}) => callDaemon(daemon, tool, input, options);
  roads.daemon.close = () => askDaemon(daemon, "/stop", {}, {});
});

afterAll(() => Promise.all([...Object.values(roads).map((road) => road.close()), http.stop()]));

async function byArgv(tool, input) {
  const { child, ended } = start([served, ...tool.split("_"), "--config", config, "--yes", "--from-json", "-"]);
  child.stdin.end(toJson(input));
  const outcome = parsed(await ended);
  return outcome.error ? { error: outcome.error, status: outcome.status } : { result: outcome.json };
}

const echoed = (more) => ({ result: { times: 1, tags: [], loud: false, region: "south", ...more } });
const refused = (code, status = 2, more = {}) => ({ status, error: { code, ...more } });

test.each([
  ...["000", "1.100", "true", "null", '{"a":1}', "  x  ", '"x"', "", "é\n\u2028😀"].map((text) => [
    "echo",
    { text },
    echoed({ text }),
  ]),
  ["echo", { id: 9007199254740993n }, echoed({ id: 9007199254740993n })],
  ["echo", { ratio: null, tags: ["a", "1"], loud: true }, echoed({ ratio: null, tags: ["a", "1"], loud: true })],
  ["echo", { region: "north" }, echoed({ region: "north" })],
  ["echo", { times: 0 }, refused("INVALID_VALUE")],
  ["echo", { times: "3" }, refused("INVALID_VALUE")],
  ["echo", { times: 9007199254740993n }, refused("INVALID_VALUE")],
  ["echo", { txet: "a", level: "hihg" }, refused("UNKNOWN_OPTION", 2, { suggestions: ["text"] })],
  ["echo", { level: "low", ratio: 1 }, refused("EXCLUSIVE_OPTIONS")],
  ["give", {}, refused("MISSING_OPTION")],
  ["give", { kind: "array" }, { result: [1, "two"] }],
  ["give", { kind: "text" }, { result: "000" }],
  ["give", { kind: "zero" }, { result: 0 }],
  ["give", { kind: "null" }, { result: null }],
  ["give", { kind: "nothing" }, { result: {} }],
  ["give", { kind: "rich" }, { result: { set: [1, 2], map: { k: 1 }, bytes: "AQI=" } }],
  ["give", { kind: "huge" }, { result: { id: 9007199254740993n } }],
  ["give", { kind: "lookalike" }, { result: { error: { code: "NOT" } } }],
  ["give", { kind: "nan" }, refused("NON_JSON_VALUE", 1)],
  ["count", { to: 2 }, { result: [{ n: 1 }, { n: 2 }] }],
  ["sum", { terms: [1, 2.5] }, { result: { sum: 3.5 } }],
  ["sum", { terms: [-1] }, refused("INVALID_OUTPUT", 1)],
  ["fail", { how: "own" }, refused("QUOTA", 1, { retryable: true, details: { id: 2n ** 60n } })],
  ["fail", { how: "wait" }, refused("NEEDS_INPUT", 5)],
  ["fail", { how: "bug", token: "hunter22" }, refused("INTERNAL", 1, { message: "no luck with ***" })],
  ["files_wipe", {}, { result: { wiped: true } }],
])("%s %o is the same by argv, stdio, HTTP and the daemon", async (tool, input, wanted) => {
  const expected = await byArgv(tool, input);
  expect(expected).toMatchObject(wanted);
  for (const [road, call] of Object.entries(roads)) {
    const got = await call(tool, input).then(
      (result) => ({ result }),
      (error) => ({ error: error.toBody(), status: error.exitCode }),
    );
    expect({ road, ...got }).toEqual({ road, ...expected });
  }
});

test.each([
  ["bytes", "00ff0a"],
  ["buffer", "00ff0a"],
  ["pieces", "00ff0a"],
  ["plain", "c3a90a"],
  ["base64", Buffer.from('"AP8K"\n').toString("hex")],
])("kit call -o saves a result of %s as the program itself does", async (kind, hex) => {
  const path = join(cwd, kind);
  const args = ["give", "--kind", kind, "-o", path];
  const { stdout } = await start([served, ...args]).ended;
  expect(readFileSync(path, "hex")).toBe(hex);
  // What is printed has the file's hash.
  for (const server of ["cold", "remote", "served"]) expect((await kit("call", server, ...args)).stdout).toBe(stdout);
});

test.each([
  ["a key twice", '{"text":"a","text":"b"}', "INVALID_JSON"],
  ["a key twice, deep and spelt two ways", '{"tags":[{"a":1,"\\u0061":2}]}', "INVALID_JSON"],
  ["a number past every range", '{"ratio":1e999}', "INVALID_JSON"],
  ["too many levels", `{"tags":${"[".repeat(600)}${"]".repeat(600)}}`, "INPUT_TOO_LARGE"],
])("input with %s is refused on every road", async (_name, input, code) => {
  const request = `{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"echo","arguments":${input}}}`;
  const piped = (text, ...args) => {
    const { child, ended } = start([served, ...args]);
    child.stdin.end(text);
    return ended;
  };
  const answer = parsed(await piped(`${request}\n`, "mcp")).json;
  const errors = [
    (await piped(input, "echo", "--from-json", "-")).error,
    answer.error.data.error,
    parseErrorEnvelope((await send(http.url, http.headers, request)).text).error,
    parseErrorEnvelope((await send(`${daemon.url}/tools/echo`, { Authorization: daemon.token }, input)).text).error,
  ];
  expect(errors).toMatchObject(Array(4).fill({ code, class: "usage" }));
  expect(answer.id).toBe(7);
});

test.each(["stdio", "http"])("a client on %s is told why its request was not read", async (road) => {
  const tags = JSON.parse(`${"[".repeat(600)}${"]".repeat(600)}`);
  await expect(roads[road]("echo", { tags })).rejects.toMatchObject({ code: "INPUT_TOO_LARGE", exitCode: 2 });
});

test("a key twice in .mcp.json is refused, and nothing is started", async () => {
  const entry = JSON.stringify(stdio);
  const twice = project({}, { ".mcp.json": `{"mcpServers":{\n"a":${entry},\n"a":${entry}}}` });
  const { status, error } = await twice.kit("call", "a", "echo");
  expect([status, error.code]).toEqual([3, "INVALID_CONFIG"]);
  expect(error.message).toContain('has the key "a" twice, at line 3');
});

describe.each(["stdio", "http", "daemon"])("by %s", (road) => {
  test("progress, logs, warnings and a binary result arrive", async () => {
    const seen = [];
    const options = {
      progress: ({ done, total, message }) => seen.push([done, total, message]),
      log: (...line) => seen.push(line),
      warn: ({ code }) => seen.push(code),
    };
    await roads[road]("count", { to: 2 }, options);
    await roads[road]("talk", {}, options);
    await roads[road]("draw", {}, options);
    const artifact = ({ data, type }) => seen.push([String(data), type]);
    expect(await roads[road]("draw", {}, { ...options, artifact })).toEqual({ width: 1 });
    expect(seen).toEqual([
      [1, 2, "at 1"],
      [2, 2, "at 2"],
      ["warn", "logged", { n: 1 }],
      "CAREFUL",
      "NOT_SAVED",
      ["picture", "image/png"],
    ]);
  });

  test("a cancelled call unwinds its handler, and the server goes on", async () => {
    const file = join(cwd, road);
    const controller = new AbortController();
    const call = roads[road]("wait", { file }, { signal: controller.signal });
    await eventually(() => notesIn(file)).toHaveLength(1);
    controller.abort();
    await expect(call).rejects.toMatchObject({ code: "INTERRUPTED", exitCode: 130 });
    await eventually(() => notesIn(file)[1]).toBe("unwound");
    expect(await roads[road]("sum", { terms: [] })).toEqual({ sum: 0 });
  });

  test("dryRun is an argument, and dry_run and a near-miss name are refused", async () => {
    expect(await roads[road]("files_wipe", { dryRun: true })).toEqual({ wiped: false });
    await expect(roads[road]("files_wipe", { dry_run: true })).rejects.toMatchObject({
      code: "UNKNOWN_OPTION",
      suggestions: ["dryRun"],
    });
    await expect(roads[road]("files_wipe", { dryRun: "yes" })).rejects.toMatchObject({ code: "INVALID_VALUE" });
    await expect(roads[road]("files_wipes", {})).rejects.toMatchObject({
      code: "UNKNOWN_COMMAND",
      suggestions: ["files_wipe"],
    });
  });

  test("12 MB pass whole in both directions", async () => {
    const text = "é".repeat(6e6);
    expect((await roads[road]("echo", { text })).text === text).toBe(true);
  });
});
