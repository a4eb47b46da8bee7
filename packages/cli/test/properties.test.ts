import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { toJson } from "@kit/contract";
import fc from "fast-check";
import { expect, test } from "vitest";
import { argumentsFor, describeCommand } from "../src/describe/index.js";
import { invoke, KitError, opt } from "../src/index.js";
import { call, echo, folder } from "./fixtures.js";

const seed = 20270102;
const awkward = [
  "",
  "-",
  "--",
  "-x",
  "--help",
  "--kit-skill",
  "--no-a",
  "=",
  "a=b",
  "null",
  "true",
  "-5",
  "'q'",
  "w0",
  "__proto__",
  "mcp",
];
const text = fc
  .oneof(fc.constantFrom(...awkward), fc.string(), fc.string({ unit: "binary" }))
  .filter((value) => !value.includes("\0"));
const json = fc.jsonValue({ maxDepth: 2 }).map((value) => JSON.parse(JSON.stringify(value)));

const scalars = [
  [(more) => opt.string(more), text],
  [(more) => opt.choice(["-a", "b c", "null"], more), fc.constantFrom("-a", "b c", "null")],
  [(more) => opt.integer(more), fc.maxSafeInteger()],
  [(more) => opt.integer({ kind: "int64", ...more }), fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)],
  [(more) => opt.number(more), fc.double()],
  [(more) => opt.number({ kind: "float32", ...more }), fc.float()],
  [(more) => opt.schema({}, more), json.filter((value) => !/\d{16}/.test(JSON.stringify(value)))],
];
const key = text.filter((value) => value !== "" && !value.includes("="));
const flagged = [
  ...scalars,
  ...scalars.slice(0, -1).map(([make, values]) => [() => make({ nullable: true }), fc.option(values)]),
  ...scalars.map(([make, values]) => [() => opt.list(make()), fc.array(values, { maxLength: 4 })]),
  ...scalars.map(([make, values]) => [
    () => opt.map(make()),
    fc.dictionary(key, values, { maxKeys: 3, noNullPrototype: true }),
  ]),
  [() => opt.flag({ default: true }), fc.boolean()],
  [() => opt.flag({ nullable: true }), fc.option(fc.boolean())],
  [() => opt.count(), fc.nat()],
];
const pick = (kinds, more) =>
  fc.constantFrom(...kinds).chain(([make, values]) => values.map((value) => [make(more), value]));
const names = fc.constantFrom(
  "a",
  "pageSize",
  "dry_run",
  "timeout",
  "help",
  "version",
  "check",
  "fromJson",
  "constructor",
);

test("any valid input survives the trip to a command line and back", async () => {
  const fields = fc.dictionary(names, pick(flagged), { maxKeys: 5 });
  const positionals = fc.array(pick(scalars, { positional: true }), { maxLength: 3 });
  const property = fc.asyncProperty(fields, positionals, async (named, placed) => {
    const all = [...Object.entries(named), ...placed.map((pair, at) => [`p${at}`, pair])];
    const input = Object.fromEntries(all.map(([name, [, value]]) => [name, value]));
    const received = [];
    const app = echo(Object.fromEntries(all.map(([name, [option]]) => [name, option])), {
      run: (given) => void received.push(given),
    });
    const { stderr } = await call(app, argumentsFor(describeCommand(app), input));
    await invoke(app, input);
    expect([stderr, ...received]).toEqual(["", input, input]);
  });
  await fc.assert(property, { seed, numRuns: 1500 });
});

test("any command line at all ends with a result or a refusal", async () => {
  const app = echo({
    a: opt.string({ short: "a" }),
    b: opt.flag({ short: "b" }),
    c: opt.list(opt.integer()),
    d: opt.string({ positional: true }),
  });
  const word = fc.oneof(
    text,
    fc.constantFrom("--a", "-a", "-ba", "--b", "--no-b", "--c", "--c=1", "--no-c", "--check", "--json"),
  );
  const property = fc.asyncProperty(fc.array(word, { maxLength: 6 }), async (argv) => {
    expect([0, 2]).toContain((await call(app, argv, { cwd })).exitCode);
  });
  const cwd = folder();
  await fc.assert(property, { seed, numRuns: 1000 });
});

test("a sensitive value is in nothing that the framework prints or writes", async () => {
  const core = "Zq7Xj";
  const secret = fc.tuple(text, text).map(([before, after]) => before + core + after);
  const kinds = [
    ["text", (more) => opt.string(more), (value) => value],
    ["text", (more) => opt.integer({ ...more, default: undefined }), (value) => value],
    ["text", (more) => opt.choice(["a"], { ...more, default: undefined }), (value) => value],
    ["text", (more) => opt.path({ exists: true, ...more }), (value) => value],
    [
      "list",
      (more) => opt.list(opt.string(), { ...more, default: more.default && [more.default] }),
      (value) => [value],
    ],
    [
      "map",
      (more) => opt.map(opt.string(), { ...more, default: more.default && { k: more.default } }),
      (value) => ({ k: value }),
    ],
    [
      "json",
      (more) => opt.schema({ type: "object" }, { ...more, default: more.default && { k: more.default } }),
      (value) => ({ k: value }),
    ],
    ["text", (more) => opt.schema({ type: "object" }, { ...more, default: undefined }), (value) => value],
  ];
  const sources = fc.constantFrom(
    "spaced",
    "joined",
    "short",
    "twice",
    "positional",
    "variable",
    "json",
    "config",
    "default",
  );
  const extras = fc.constantFrom(
    [],
    ["--human"],
    ["--stream"],
    ["--check"],
    ["--wrong"],
    ["--help"],
    ["--schema"],
    ["--log-level", "debug"],
  );
  const cwd = folder();
  const property = fc.asyncProperty(
    secret,
    fc.constantFrom(...kinds),
    sources,
    extras,
    async (value, [form, make, shape], source, extra) => {
      const word = form === "map" ? `k=${value}` : form === "json" ? toJson(shape(value)) : value;
      const place = source === "positional" ? { positional: true } : { short: "t" };
      const token = make({
        sensitive: true,
        env: "TOKEN",
        ...place,
        default: source === "default" ? value : undefined,
      });
      const run = (input, ctx) => {
        ctx.log.error(`got ${toJson(input)}`, input);
        ctx.progress(1, 1, toJson(input));
        throw new KitError("LEAK", `${input.token} ${toJson(input)}`, { details: input, hint: toJson(ctx.manifest) });
      };
      const app = echo({ token }, { run });
      writeFileSync(`${cwd}/in`, toJson({ token: shape(value) }));
      writeFileSync(`${cwd}/m.json`, "");
      const argv = {
        spaced: ["--token", word],
        joined: [`--token=${word}`],
        short: [`-t${word}`],
        twice: ["--token", word, "-t", word],
        positional: [word],
        json: ["--from-json", "in"],
        config: ["--config", "in"],
      }[source];
      const env = source === "variable" ? { TOKEN: word } : {};
      const lines = [
        ["--manifest", "m.json", ...extra, ...(argv ?? [])],
        ...(source === "default" ? [["--kit-skill"], ["--kit-man"]] : []),
      ];
      for (const line of lines) {
        const { stdout, stderr } = await call(app, line, { cwd, env });
        expect(stdout + stderr + readFileSync(`${cwd}/m.json`, "utf8")).not.toMatch(/Zq7|7Xj|-[Zq]"/);
      }
      rmSync(`${cwd}/m.json`);
    },
  );
  await fc.assert(property, { seed, numRuns: 1000 });
});
