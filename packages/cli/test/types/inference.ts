// Compiled against the built types, never run.
import { command, lazy, opt, program } from "@kit/cli";
import { expectTypeOf } from "vitest";
import { z } from "zod";

export const everything = command({
  summary: "",
  input: {
    required: opt.string({ required: true }),
    optional: opt.string(),
    defaulted: opt.integer({ default: 1, min: 1 }),
    wide: opt.integer({ kind: "int64", default: 0 }),
    narrow: opt.number({ kind: "float32" }),
    nullable: opt.path({ nullable: true, required: true }),
    choice: opt.choice(["a", "b"], { default: "a" }),
    flag: opt.flag(),
    tristate: opt.flag({ optional: true }),
    count: opt.count(),
    list: opt.list(opt.choice(["x", "y"]), { default: ["x"] }),
    map: opt.map(opt.integer()),
    standard: opt.schema(z.object({ x: z.number().default(0) }), { required: true }),
    json: opt.schema({ type: "object" }),
  },
  exclusive: [["optional", "flag"]],
  run(input) {
    expectTypeOf(input).toEqualTypeOf<{
      required: string;
      optional: string | undefined;
      defaulted: number;
      wide: bigint;
      narrow: number | undefined;
      nullable: string | null;
      choice: "a" | "b";
      flag: boolean;
      tristate: boolean | undefined;
      count: number;
      list: ("x" | "y")[];
      map: Record<string, number>;
      standard: { x: number };
      json: unknown;
    }>();
    return { ok: true };
  },
  render: (result) => String(result.ok satisfies boolean),
});

export const later = lazy({ summary: "", input: { n: opt.integer({ required: true }) } }, () => import("./later.js"));

export const stream = command({
  summary: "",
  async *run() {
    yield 1;
  },
  render: (records) => (records satisfies number[]).join(),
});

export const app = program({ name: "a", version: "1", summary: "", commands: { everything, later, stream } });

command({ summary: "", input: { n: opt.count() }, run: ({ n }) => n satisfies number, commands: { stream } });

// @ts-expect-error a misspelt setting
opt.string({ defualt: "x" });
// @ts-expect-error a misspelt setting beside a right one
opt.integer({ help: "", mni: 1 });
// @ts-expect-error a default of another type
opt.integer({ default: "1" });
// @ts-expect-error a default that is no choice
opt.choice(["a"], { default: "b" });
// @ts-expect-error a setting of another kind
opt.string({ min: 1 });
// @ts-expect-error a key that is not declared
command({ summary: "", input: { a: opt.flag() }, run: ({ b }) => b });
// @ts-expect-error an exclusive set with an unknown key
command({ summary: "", input: { a: opt.flag() }, exclusive: [["a", "b"]], run() {} });
// @ts-expect-error a misspelt field
command({ summary: "", dryrun: true, run() {} });
// @ts-expect-error both a handler and a delegate
command({ summary: "", run() {}, delegate: () => app });
