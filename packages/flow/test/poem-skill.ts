import { onTestFinished } from "vitest";
import { startModelServer } from "./model-server.js";
import { call, makeSkill } from "./skills.js";

const object = (properties) => ({ type: "object", properties, required: Object.keys(properties) });

/** An llm step that gives `{ line }`, on one line of YAML. */
export const writeStep = (input: string, { path = "line", rest = "" } = {}) =>
  `{ id: write, type: llm, prompt: write.md, tool: { name: submit_line }, input: { about: "${input}" },
      output: { result: { path: "runs/{run_id}/${path}.json", schema: line.json } }${rest && `, ${rest}`} }`;

/** What the skills' llm steps name. */
export const poemFiles = {
  "read.md": "Find the topic.\n",
  "write.md": "You are a poet.\nWrite one line.\n",
  "line.json": object({ line: { type: "string" } }),
  "input.json": object({ topic: { type: "string" } }),
  "scripts/check.mjs": `export const check = ({ topic }) =>
    ({ state: topic === undefined ? "needs_input" : topic === "" ? "invalid" : "valid" });`,
};

/** A skill that reads a topic, checks it, and has a model write a line about it. */
export const poemSkill = (files = {}, writeRest = "") =>
  makeSkill(
    `
inputs: { schema: input.json }
returns: \${write.output.result}
steps:
  - { id: read, type: llm, input_mode: skill_inputs, prompt: read.md, tool: { name: submit_topic }, next: check,
      input: { request: "\${user.request}" }, output: { params: { path: "runs/{run_id}/params.json", schema: input.json } } }
  - id: check
    type: call
    module: scripts/check.mjs
    export: check
    status_source: \${output.result}
    input: { topic: "\${user.input.topic}" }
    branches:
      fine: { when: '\${check.output.result.state} == "valid"', next: write }
      unclear: { when: '\${check.output.result.state} == "needs_input"', next: stop }
      wrong: { next: stop }
  - ${writeStep("${user.input.topic}", { rest: `next: sign${writeRest && `, ${writeRest}`}` })}
  - ${call("sign", "mark", "input: { value: me }")}
  - { id: stop, type: terminal }`,
    { ...poemFiles, ...files },
  );

/** A skill that has a model write a line about each of `topics`. */
export const versesSkill = (head = "", files = {}) =>
  makeSkill(
    `${head}
returns: \${each.output.result}
steps:
  - { id: each, type: for_each, over: "\${user.input.topics}", concurrency: 1, steps: [${writeStep("${item}", { path: "line-{index}" })}] }`,
    { ...poemFiles, ...files },
  );

/** Starts a model for the length of a test. By default it takes a request's last word as the topic. */
export async function startPoet(reply?) {
  const poet = ({ tools, messages: [, { content }] }) =>
    tools[0].function.name === "submit_topic" ? { topic: content.split(" ").at(-1) } : { line: `Ode to ${content}` };
  const server = await startModelServer(reply ?? poet);
  onTestFinished(server.close);
  return server;
}
