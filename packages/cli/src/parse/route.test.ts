import { expect, test, vi } from "vitest";
import { call, group } from "../../test/fixtures.js";
import { command, deferred, KitError, lazy, opt } from "../index.js";

const shared = { profile: opt.string({ default: "dev" }) };
const add = command({
  summary: "Add",
  aliases: ["new"],
  input: { ...shared, name: opt.string({ positional: true }) },
  run: (given) => given,
});
const remote = command({ summary: "Remotes", input: { quiet: opt.flag() }, commands: { add } });
const app = group({ remote }, { input: shared });

test.each([
  [["--profile", "remote", "remote", "--quiet", "add", "x"]],
  [["remote", "new", "x", "--profile=remote", "--quiet"]],
  [["--profile", "remote", "remote", "--quiet", "--", "add", "x"]],
])("%j reaches the nested command with every level's options", async (argv) => {
  expect((await call(app, argv)).json).toEqual({ profile: "remote", quiet: true, name: "x" });
});

test("a near name is suggested, never run", async () => {
  const { exitCode, error } = await call(app, ["remote", "ad", "--what"]);
  expect({ exitCode, ...error }).toMatchObject({
    exitCode: 2,
    code: "UNKNOWN_COMMAND",
    suggestions: ["add"],
    details: {},
  });
  expect((await call(app, ["constructor"])).error.code).toBe("UNKNOWN_COMMAND");
  expect((await call(app, ["remot", "--help"])).error.code).toBe("UNKNOWN_COMMAND");
  expect((await call(app, ["remote"])).error).toMatchObject({ code: "MISSING_COMMAND", hint: "Give one of: add." });
});

test("a lazy handler is loaded only to run", async () => {
  const load = vi.fn(async () => ({ default: () => 7 }));
  const later = group({ a: lazy({ summary: "" }, load) });
  for (const flag of ["--check", "--schema", "--help", "--wrong"]) await call(later, ["a", flag]);
  expect(load).not.toHaveBeenCalled();
  expect((await call(later, ["a"])).json).toBe(7);
});

test("commands from a function are fetched only when needed, and within the timeout", async () => {
  const fetch = vi.fn(async () => ({ add }));
  const fetching = group({
    add,
    far: command({ summary: "", commands: fetch }),
    stuck: command({ summary: "", commands: () => new Promise(() => {}) }),
  });
  await call(fetching, ["add"]);
  expect(fetch).not.toHaveBeenCalled();
  expect((await call(fetching, ["far", "new", "x"])).json.name).toBe("x");
  expect((await call(fetching, ["stuck", "any", "--timeout", "0.01"])).error.code).toBe("TIMEOUT");
});

test("a delegate hands the rest of the line to another program, which is then closed", async () => {
  const close = vi.fn();
  const via = command({
    summary: "",
    input: { name: opt.string({ positional: true, required: true }) },
    delegate: ({ name }) => group({ add }, { name, close }),
  });
  const outer = group({ via });
  expect((await call(outer, ["--fields", "name", "via", "inner", "add", "x"])).json).toEqual({ name: "x" });
  expect((await call(outer, ["via", "inner", "--schema"])).json.program.name).toBe("inner");
  expect((await call(outer, ["via", "inner", "nope"])).exitCode).toBe(2);
  expect(close).toHaveBeenCalledTimes(3);
  expect((await call(outer, ["via"])).error.code).toBe("MISSING_OPTION");
  expect((await call(outer, ["via", "--schema"])).json).toMatchObject({ name: "via", delegates: true });
});

test("an alternate action needs no values, and --check says that it checked none", async () => {
  const solve = command({
    summary: "",
    input: { steps: opt.integer({ required: true }) },
    alternates: { listModels: { help: "List", run: () => ["a"] } },
    run: () => "solved",
  });
  const solver = group({ solve });
  expect((await call(solver, ["solve", "--list-models"])).json).toEqual(["a"]);
  expect((await call(solver, ["solve", "--list-models", "--wrong"])).exitCode).toBe(2);
  expect((await call(solver, ["solve", "--list-models", "--check"])).json).toMatchObject({
    valid: true,
    bypassed: true,
    unchecked: ["--steps"],
  });
});

test("--check gives its verdict on stdout, wherever the fault is", async () => {
  const handler = vi.fn();
  const validate = ({ n }) => {
    if (n === 13) throw new KitError("INVALID_VALUE", "Unlucky");
  };
  const checked = group({
    a: command({
      summary: "",
      input: { n: opt.integer(), any: opt.schema({ title: "Anything" }) },
      validate,
      run: handler,
    }),
  });
  expect((await call(checked, ["a", "--check"])).stdout).toBe(
    '{"schema_version":1,"level":"result","valid":true,"unchecked":["--any"]}\n',
  );
  for (const argv of [["a", "--n", "x"], ["a", "--n", "13"], ["b"], []]) {
    const { exitCode, json, error } = await call(checked, [...argv, "--check"]);
    expect([exitCode, json, error.class]).toEqual([2, { schema_version: 1, level: "result", valid: false }, "usage"]);
  }
  expect(handler).not.toHaveBeenCalled();
});

test("a deferred command is declared only when it is run, listed or described", async () => {
  const declare = vi.fn(async () => add);
  const later = group({ add: deferred(declare), remote });
  await call(later, ["remote", "add"]);
  expect(declare).not.toHaveBeenCalled();
  expect((await call(later, ["add", "x"])).json).toEqual({ profile: "dev", name: "x" });
  expect((await call(later, ["--help"])).stdout).toMatch(/add +Add/);
  expect((await call(later, ["--schema"])).json.commands[0]).toMatchObject({ name: "add", description: "Add" });
});
