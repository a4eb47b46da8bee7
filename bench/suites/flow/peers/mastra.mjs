// Mastra with its LibSQL store, on default settings: node mastra.mjs loop|each COUNT DATABASE
import { Mastra } from "@mastra/core/mastra";
import { createStep, createWorkflow } from "@mastra/core/workflows";
import { LibSQLStore } from "@mastra/libsql";
import { z } from "zod";

const [shape, count] = [process.argv[2], Number(process.argv[3])];
const one = z.object({ n: z.number() });
const step = createStep({
  id: "step",
  inputSchema: one,
  outputSchema: one,
  execute: async ({ inputData }) => ({ n: inputData.n + 1 }),
});
const schema = shape === "loop" ? one : z.array(one);
const empty = createWorkflow({ id: "flow", inputSchema: schema, outputSchema: schema });
const flow =
  shape === "loop"
    ? empty.dountil(step, async ({ inputData }) => inputData.n >= count)
    : empty.foreach(step, { concurrency: 16 });
const mastra = new Mastra({
  workflows: { flow: flow.commit() },
  storage: new LibSQLStore({ id: "store", url: `file:${process.argv[4]}` }),
  logger: false,
});
const run = await mastra.getWorkflow("flow").createRun();
const { result } = await run.start({
  inputData: shape === "loop" ? { n: 0 } : Array.from({ length: count }, (_, n) => ({ n })),
});
console.log(JSON.stringify({ output: shape === "loop" ? result.n : result.length }));
