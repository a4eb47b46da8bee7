import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { installWorkspace } from "../../../tooling/doc-examples.js";
import { kit } from "../src/commands/kit.js";
import { readDescription } from "../src/describe/index.js";
import { call, folder, sample, start } from "./fixtures.js";

const cwd = folder({
  "mark.mjs": `
    import { writeFileSync } from "node:fs";
    import { main, opt, program } from "@kit/cli";
    const input = {
      name: opt.string(), check: opt.flag(), size: opt.integer({ max: 9 }), tags: opt.list(opt.string()),
      cache: opt.flag({ default: true }), noCache: opt.flag(), noTags: opt.flag(),
      labels: opt.map(opt.string({ nullable: true })), notes: opt.list(opt.string({ nullable: true })),
      ids: opt.list(opt.integer(), { nullable: true, schema: { anyOf: [{ type: "array" }, { type: "null" }] } }),
      token: opt.string({ sensitive: true }), file: opt.string({ positional: true }),
    };
    await main(program({ name: "mark", version: "1", summary: "Mark", input, run: (given) => (writeFileSync("ran", ""), given) }));`,
  "silent.mjs": "",
  "hang.mjs": "setInterval(() => {}, 1000);",
});
installWorkspace(cwd);
const foreign = {
  program: { name: "Heat_2D", description: "Heat" },
  capabilities: { check: false },
  options: [{ switch: "--steps", required: true, value: { type: "integer" } }],
};
writeFileSync(`${cwd}/heat`, `#!/bin/sh\necho '${JSON.stringify(foreign)}'\n`, { mode: 0o755 });
const ask = (...argv) => call(kit, argv, { cwd, env: { PATH: `${cwd}:${process.env.PATH}` } });

describe.concurrent("kit skill", () => {
  test("gives what the program's own skill command does", async () => {
    const bin = fileURLToPath(new URL("../bin/kit.js", import.meta.url));
    const [made, own] = await Promise.all([start([bin, "skill", sample]).ended, start([sample, "skill"]).ended]);
    expect([made.status, made.stdout]).toEqual([0, own.stdout]);
  });

  test("works for a program of another framework, and claims nothing that it lacks", async () => {
    const text = readFileSync((await ask("skill", "heat", "--out", "skills")).json.path, "utf8");
    expect(text).toContain("name: heat-2d\n");
    expect(text).toContain("`--steps INT`");
    expect(text).not.toMatch(/--check|--from-json/);
  });

  test.each([
    ["none", 3],
    ["./none.mjs", 3],
    ["silent.mjs", 3],
    ["false", 4],
  ])("says what is wrong with %s", async (program, status) => {
    const { exitCode, error } = await ask("skill", program);
    expect([exitCode, error.message]).toEqual([status, expect.stringContaining(program)]);
  });

  test("gives up on a program that does not answer", async () => {
    await expect(readDescription("hang.mjs", { cwd, env: {}, timeout: 0.2 })).rejects.toMatchObject({
      code: "TIMEOUT",
    });
  });
});

describe("kit tool", () => {
  test("gives definitions in each format", async () => {
    const one = async (format) => (await ask("tool", sample, "--name", "greet", "--format", format)).json[0];
    const { input_schema: schema, ...rest } = await one("anthropic");
    expect(schema).toMatchObject({
      required: ["name"],
      additionalProperties: false,
      properties: { times: { minimum: 1, default: 1 } },
    });
    expect(await one("openai")).toEqual({ type: "function", function: { ...rest, parameters: schema } });
    expect(await one("mcp")).toMatchObject({ ...rest, inputSchema: schema, annotations: { readOnlyHint: true } });
  });

  test.each([
    [{ name: "greet", arguments: { name: "Ada" } }],
    [{ type: "tool_use", id: "1", name: "greet", input: { name: "Ada" } }],
    [{ type: "function", id: "1", function: { name: "greet", arguments: '{"name":"Ada"}' } }],
  ])("reads the call %j", async (made) => {
    expect((await ask("tool", sample, JSON.stringify(made))).json).toMatchObject({
      valid: true,
      argv: [process.execPath, sample, "greet", "--name", "Ada"],
    });
  });

  test("runs nothing, and gives a line that a shell turns back into the input", async () => {
    const input = {
      name: "it's $HOME; `x`",
      check: true,
      tags: ["-a", ""],
      file: "--help",
      labels: { a: "b=c" },
      notes: ["null"],
      ids: null,
      cache: false,
      noCache: false,
      noTags: false,
    };
    const { command } = (await ask("tool", "mark.mjs", JSON.stringify(input))).json;
    expect(existsSync(`${cwd}/ran`)).toBe(false);
    expect(JSON.parse(execFileSync("sh", ["-c", command], { cwd, encoding: "utf8" }))).toEqual(input);
  });

  test("masks a secret", async () => {
    const { stdout, json } = await ask("tool", "mark.mjs", '{"token":"s3cret"}');
    expect([stdout.includes("s3cret"), json.masked]).toEqual([false, ["token"]]);
  });

  test.each([
    ["mark.mjs", { size: 10 }, { code: "INVALID_VALUE", argument: "--size" }],
    ["mark.mjs", { labels: { "a=b": "c" } }, { code: "INVALID_VALUE", argument: "--labels" }],
    ["mark.mjs", { labels: { "\ud800": "c" } }, { code: "INVALID_VALUE" }],
    ["mark.mjs", { labels: { a: null } }, { code: "INVALID_VALUE", argument: "--labels" }],
    ["mark.mjs", { notes: [null] }, { code: "INVALID_VALUE", argument: "--notes" }],
    ["mark.mjs", { ids: [] }, { code: "INVALID_VALUE", argument: "--ids" }],
    ["mark.mjs", { tags: [] }, { code: "INVALID_VALUE", argument: "--tags" }],
    ["mark.mjs", { name: 5 }, { code: "INVALID_VALUE" }],
    ["mark.mjs", { sise: 1 }, { code: "UNKNOWN_OPTION", suggestions: ["size"] }],
    [sample, { name: "gret", arguments: {} }, { code: "UNKNOWN_COMMAND", suggestions: ["greet"] }],
    [sample, { name: "greet", times: 2 }, { code: "INVALID_VALUE" }],
    ["heat", { steps: 1 }, { message: "heat has no --check" }],
  ])("refuses a wrong call to %s: %j", async (program, made, error) => {
    expect(await ask("tool", program, JSON.stringify(made))).toMatchObject({ stdout: "", error });
  });
});
