// LangGraph.js with its SQLite checkpointer, on default settings: node langgraph.mjs loop|each COUNT DATABASE
import { Annotation, END, Send, START, StateGraph } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";

const [shape, count] = [process.argv[2], Number(process.argv[3])];
const State = Annotation.Root({
  n: Annotation(),
  results: Annotation({ reducer: (all, more) => all.concat(more), default: () => [] }),
});
const graph = new StateGraph(State);
if (shape === "loop") {
  graph.addNode("step", ({ n }) => ({ n: n + 1 })).addEdge(START, "step");
  graph.addConditionalEdges("step", ({ n }) => (n < count ? "step" : END));
} else {
  graph.addNode("step", ({ n }) => ({ results: [n] })).addEdge("step", END);
  graph.addConditionalEdges(START, () => Array.from({ length: count }, (_, n) => new Send("step", { n })));
}
const app = graph.compile({ checkpointer: SqliteSaver.fromConnString(process.argv[4]) });
const { n, results } = await app.invoke(
  { n: 0 },
  { configurable: { thread_id: "run" }, recursionLimit: count + 10, maxConcurrency: 16 },
);
console.log(JSON.stringify({ output: shape === "loop" ? n : results.length }));
