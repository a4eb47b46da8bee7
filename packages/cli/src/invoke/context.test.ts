import { expect, test } from "vitest";
import { call, doing, folder, giving, group, jsonLines } from "../../test/fixtures.js";
import { lazy, run } from "../index.js";

test("a copy of the context has all of its parts", async () => {
  const parts = ({ signal, log, manifest, cwd }) => [signal.aborted, typeof log.info, manifest.status, cwd];
  const cwd = folder();
  const app = doing((_, ctx) => parts({ ...ctx }));
  expect((await call(app, [], { cwd })).json).toEqual([false, "function", 0, cwd]);
});

test("nothing that is logged is lost", async () => {
  const app = doing((_, { log }) => {
    log({ rows: 2 }, "Read");
    log("Failed", new Error("full"));
    log("Name", "Ada");
  });
  expect(jsonLines((await call(app, [])).stderr).map(({ message, data }) => [message, data])).toEqual([
    ["Read", { rows: 2 }],
    ["Failed", { value: { name: "Error", message: "full" } }],
    ["Name", { value: "Ada" }],
  ]);
});

test("a text as an artifact is counted in bytes", async () => {
  const app = doing((_, ctx) => ctx.artifact("é", "text/plain"));
  expect((await call(app, ["-o", "a.txt"], { cwd: folder() })).json.artifact.bytes).toBe(2);
});

test.each([
  ["ctx.artifact", doing((_, ctx) => ctx.artifact({ bytes: Buffer.of(1) }))],
  ["render must return a text", giving({}, { render() {} })],
])("a wrong use is exit 4, and names %s", async (words, app) => {
  expect(await call(app, ["--human"])).toMatchObject({ exitCode: 4, stderr: expect.stringContaining(words) });
});

test("a renderer may wait, a loader may give the handler itself, and a host may have streams", async () => {
  const a = lazy({ summary: "", render: async (n) => `n is ${n}` }, async () => () => 1);
  const written = [];
  await run(group({ a }), ["a", "--human"], { stdout: { write: (text) => written.push(text) } });
  expect(written).toEqual(["n is 1\n"]);
});

test("run refuses a command line that is no list of texts", async () => {
  await expect(run(giving(1), ["--n", 5])).rejects.toThrow("list of texts");
});

test("progress and an artifact may be objects, and progress that makes no sense warns once", async () => {
  const app = doing((_, ctx) => {
    for (const progress of ["Half", "Most", { done: 2, total: 2 }]) ctx.progress(progress);
    ctx.artifact({ data: Buffer.of(1), type: "image/png" });
  });
  const { stdout, stderr } = await call(app, ["--human", "-o", "a.png"], { cwd: folder() });
  expect(stderr).toMatch(/^echo: warning: ctx.progress takes .*\n100% 2\/2\n$/);
  expect(stdout).toContain("image/png, 1 bytes");
});
