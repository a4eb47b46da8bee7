import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { bareNode, type Contender, measure, megabytes, type Row, scratch, time } from "../harness/index.js";
import { demo, type Framework, writeProgram } from "./cli/programs.js";

const call = ["greet", "--name", "Ada"];

/** Each interface besides a plain call, then large inputs and outputs. */
export default async function* interfaces(): AsyncIterable<Row> {
  for (const size of [1, 1000]) yield* shortCalls(size);
  yield* millionRecords();
  yield* largeInput();
}

async function* shortCalls(size: number): AsyncIterable<Row> {
  const programs = { kit: demo("kit", size), Stricli: demo("Stricli", size), incur: demo("incur", size) };
  const works: [
    work: string,
    args: string[],
    expect: RegExp,
    statuses: Partial<Record<keyof typeof programs, number>>,
  ][] = [
    ["--help", ["--help"], /Greet someone/, { kit: 0, Stricli: 0, incur: 0 }],
    ["greet --schema", ["greet", "--schema"], /How often/, { kit: 0, incur: 0 }],
    ["--schema", ["--schema"], /How often/, { kit: 0 }],
    ["--check", [...call, "--check"], /"valid":true/, { kit: 0 }],
    ["an unknown option", [...call, "--tims", "2"], /^/, { kit: 2, Stricli: 252, incur: 1 }],
  ];
  for (const [work, args, expect, statuses] of works) {
    const contenders: Record<string, Contender> = { bare: bareNode };
    for (const [name, exitCode] of Object.entries(statuses)) {
      contenders[name] = { command: [...programs[name as keyof typeof programs], ...args], expect, exitCode };
    }
    const { bare, kit, ...peers } = await measure(contenders);
    const above = (ms = Number.NaN) => time(ms - (bare?.ms ?? Number.NaN));
    yield {
      work: `${work}, ${size === 1 ? "1 command" : "1,000 commands"}: above a bare Node`,
      ours: above(kit?.ms),
      peers: Object.entries(peers)
        .map(([name, { ms }]) => `${name} ${above(ms)}`)
        .join(", "),
    };
  }
}

async function* millionRecords(): AsyncIterable<Row> {
  const run = "async *run() { for (let n = 0; n < 1e6; n++) yield { n, name: 'record' }; }";
  const streaming = (framework: Framework, source: string, ...args: string[]): Contender => ({
    command: [...writeProgram(source), ...args],
    expect(stdout) {
      if (!stdout.includes('"n":999999')) throw new Error(`${framework} did not send every record`);
    },
  });
  const kitSource = `import { main, program } from "@kit/cli";
    await main(program({ name: "demo", version: "1", summary: "", ${run} }));`;
  const incurSource = `import { Cli } from "incur"; await Cli.create("demo", { ${run} }).serve();`;
  const { kit, incur } = await measure(
    { kit: streaming("kit", kitSource, "--stream"), incur: streaming("incur", incurSource, "--format", "jsonl") },
    { runs: 3, memory: true },
  );
  yield {
    work: "1,000,000 streamed records",
    ours: `${time(kit.ms)}, ${megabytes(kit.peakMb)}`,
    peers: `incur ${time(incur.ms)}, ${megabytes(incur.peakMb)}`,
  };
}

async function* largeInput(): AsyncIterable<Row> {
  const file = join(scratch(), "input.json");
  writeFileSync(file, JSON.stringify({ items: Array.from({ length: 1e6 }, (_, n) => n) }));
  const counter = `import { command, invoke, main, opt, program } from "@kit/cli";
    const spec = { summary: "", input: { items: opt.list(opt.integer({ min: 0 })) }, run: ({ items }) => items.length };`;
  const fromJson = writeProgram(`${counter} await main(program({ name: "demo", version: "1", ...spec }));`);
  const inProcess = writeProgram(`${counter} const count = command(spec); let sum = 0;
    for (let n = 0; n < 1e5; n++) sum += await invoke(count, { items: [n] });
    console.log(sum);`);
  const { list, calls } = await measure(
    {
      list: { command: [...fromJson, "--from-json", file], expect: /^1000000\n$/ },
      calls: { command: inProcess, expect: /^100000\n$/ },
    },
    { runs: 5, memory: true },
  );
  yield { work: "--from-json with 1,000,000 checked integers", ours: `${time(list.ms)}, ${megabytes(list.peakMb)}` };
  yield { work: "100,000 calls of invoke", ours: `${time(calls.ms)}, ${megabytes(calls.peakMb)}` };
}
