import { afterEach, describe, expect, test, vi } from "vitest";
import { call, doing, echo, expectValid, giving, jsonLines } from "../../test/fixtures.js";
import { KitError, opt, plainText } from "../index.js";

const failing = (error) => doing(() => Promise.reject(error));
const streaming = (records, error) =>
  doing(async function* () {
    yield* records;
    if (error) throw error;
  });
const cycle = { a: [] };
cycle.a.push(cycle);

afterEach(() => vi.useRealTimers());

test.each([
  [undefined, "{}"],
  [null, "null"],
  [new Set([2, 1]), "[1,2]"],
  [new Map([["a", new Uint8Array([1, 2])]]), '{"a":"AQI="}'],
])("the result %o is %s", async (value, text) => {
  expect((await call(giving(value), [])).stdout).toBe(`${text}\n`);
});

test.each([[{ a: [Number.NaN] }], [cycle]])("the result %o is an error with its path, in every mode", async (value) => {
  for (const mode of ["--json", "--stream", "--human"]) {
    const outcome = await call(giving(value), [mode], { env: { ECHO_ERROR_FORMAT: "json" } });
    expect(outcome).toMatchObject({
      exitCode: 1,
      stdout: "",
      error: { code: "NON_JSON_VALUE", details: { path: "$.a[0]" } },
    });
  }
});

test("the mode comes from a flag, then KIT_OUTPUT, then the program", async () => {
  const app = doing((_, ctx) => plainText(ctx.mode), { mode: "human" });
  expect((await call(app, [])).stdout).toBe("human");
  expect((await call(app, [], { env: { KIT_OUTPUT: "jsonl" } })).stdout).toBe("stream");
  expect((await call(app, ["--json"], { env: { KIT_OUTPUT: "jsonl" } })).stdout).toBe('{"text":"json"}\n');
});

describe("errors", () => {
  test.each([
    ["application", 1],
    ["usage", 2],
    ["environment", 3],
    ["definition", 4],
    ["waiting", 5],
  ])("of class %s are exit %i", async (name, status) => {
    const { exitCode, stdout, stderr } = await call(failing(new KitError("MINE", "No", { class: name })), []);
    expect([exitCode, stdout]).toEqual([status, ""]);
    await expectValid("error-envelope", JSON.parse(stderr));
  });

  test("follow the mode unless the program's variable says otherwise", async () => {
    const app = failing(new KitError("MINE", "No\x1b[2J", { hint: "Try again." }));
    const text = "echo: error: No\\x1b[2J\n  Try again.\n";
    expect((await call(app, ["--human"])).stderr).toBe(text);
    expect((await call(app, [], { env: { ECHO_ERROR_FORMAT: "text" } })).stderr).toBe(text);
    expect((await call(app, ["--human"], { env: { ECHO_ERROR_FORMAT: "json" } })).error.code).toBe("MINE");
  });

  test("have a stack only at --log-level debug, and the envelope is still last", async () => {
    const app = failing(new TypeError("Oops"));
    expect((await call(app, [])).stderr).not.toContain("output.test");
    const [log, envelope] = jsonLines((await call(app, ["--log-level", "debug"])).stderr);
    expect([log.message, envelope.error.code]).toEqual([expect.stringContaining("output.test"), "INTERNAL"]);
  });

  test("survive details that JSON cannot hold, and things that are no errors", async () => {
    expect((await call(failing(new KitError("MINE", "No", { details: { cycle, n: 1 } })), [])).error.details.n).toBe(1);
    expect((await call(failing(undefined), [])).error.code).toBe("INTERNAL");
  });
});

describe("--stream", () => {
  test("gives bare records and a summary, for a stream, a list or one value", async () => {
    for (const app of [
      streaming([{ a: 1 }, 2]),
      giving([{ a: 1 }, 2]),
      doing(function* () {
        yield* [{ a: 1 }, 2];
      }),
    ]) {
      expect((await call(app, ["--stream"])).stdout).toBe(
        '{"a":1}\n2\n{"event":"summary","records":2,"exit_code":0}\n',
      );
    }
    await expectValid("stream-summary", jsonLines((await call(giving(1), ["--stream"])).stdout)[1]);
  });

  test("keeps the lines sent before a failure, which other modes never show", async () => {
    const app = streaming([1, 2], new KitError("MINE", "No"));
    expect(jsonLines((await call(app, ["--stream"])).stdout)).toEqual([
      1,
      2,
      { event: "summary", records: 2, exit_code: 1 },
    ]);
    expect(await call(app, [])).toMatchObject({ exitCode: 1, stdout: "" });
  });

  test("asks for no more while the reader is behind", async () => {
    let made = 0;
    const endless = doing(async function* () {
      for (;;) yield made++;
    });
    const signal = AbortSignal.timeout(100);
    expect((await call(endless, ["--stream"], { signal, stdout: () => new Promise(() => {}) })).exitCode).toBe(1);
    expect(made).toBeLessThan(3);
  });
});

test("--human draws lines and tables, or uses the renderer", async () => {
  const rows = [
    { name: "東京", n: 10 },
    { name: "Ro\x1bm", n: 7, tags: ["a", "b"] },
  ];
  expect((await call(giving({ ok: true, rows }), ["--human"])).stdout).toBe(
    [
      "ok  true",
      "rows",
      "  name      n  tags",
      "  ───────  ──  ────",
      "  東京     10",
      "  Ro\\x1bm   7  a, b",
      "",
    ].join("\n"),
  );
  expect((await call(giving(rows, { render: (all) => `${all.length} rows` }), ["--human"])).stdout).toBe("2 rows\n");
});

test("--fields keeps parts of a result or of each record, and warns of a name that is nowhere", async () => {
  const record = { id: 1, user: { name: "a", age: 2 }, items: [{ x: 1, y: 2 }] };
  expect((await call(giving(record), ["--fields", "id,user.name,items.y"])).json).toEqual({
    id: 1,
    user: { name: "a" },
    items: [{ y: 2 }],
  });
  const { stdout, stderr } = await call(streaming([record]), ["--stream", "--fields", "id,user.nmae"]);
  expect(jsonLines(stdout)[0]).toEqual({ id: 1, user: {} });
  expect(JSON.parse(stderr).warning).toMatchObject({ code: "UNKNOWN_FIELD", suggestions: ["user.name"] });
});

test("a destructive command asks, and runs only on a yes, --yes or a dry run", async () => {
  const app = doing((_, ctx) => ({ dry: ctx.dryRun }), { effect: "destructive", dryRun: true });
  for (const ask of [undefined, async () => "", async () => "yesterday", async () => undefined]) {
    expect(await call(app, [], { ask })).toMatchObject({
      exitCode: 2,
      stdout: "",
      error: { code: "CONFIRMATION_REQUIRED" },
    });
  }
  expect((await call(app, [], { ask: async () => "Y" })).json).toEqual({ dry: false });
  expect((await call(app, ["--yes"])).json).toEqual({ dry: false });
  expect((await call(app, ["--dry-run"])).json).toEqual({ dry: true });
});

test("logs are filtered by level, and a deprecated option warns", async () => {
  const chatty = (_, { log }) => void [log.debug("d"), log("i"), log.error("e", { n: 1 })];
  const app = echo({ old: opt.flag({ deprecated: "Use --new." }) }, { run: chatty });
  expect((await call(app, ["--human"])).stderr).toBe('info: i\nerror: e {"n":1}\n');
  expect(jsonLines((await call(app, ["--old", "--log-level", "error"])).stderr)).toMatchObject([
    { warning: { code: "DEPRECATED", hint: "Use --new." } },
    { event: "log", level: "error", message: "e", data: { n: 1 } },
  ]);
});

test("a long call has a heartbeat every ten seconds, with its progress", async () => {
  vi.useFakeTimers();
  const slow = doing(async (_, ctx) => {
    ctx.progress(1, 4);
    await new Promise((resolve) => setTimeout(resolve, 25_000));
  });
  const outcomes = Promise.all([
    call(slow, []),
    call(slow, ["--log-level", "warn"], { env: { ECHO_ERROR_FORMAT: "text" } }),
  ]);
  await vi.advanceTimersByTimeAsync(60_000);
  const [json, text] = await outcomes;
  expect(jsonLines(json.stderr)).toEqual(
    [10, 20].map((elapsed_s) => ({ event: "heartbeat", label: "echo", elapsed_s, progress: { done: 1, total: 4 } })),
  );
  expect(text.stderr).toBe("[echo] 10s elapsed\n[echo] 20s elapsed\n");
  expect(vi.getTimerCount()).toBe(0);
});
