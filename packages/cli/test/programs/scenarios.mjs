// The tools that the official conformance scenarios call, as a kit program.
import { setTimeout as sleep } from "node:timers/promises";
import { command, KitError, main, opt, program } from "@kit/cli";

const tool = (summary, run, input) => command({ summary, effect: "read", input, run });
const giving = (...types) =>
  tool(`Give ${types.join(" and ")}`, (_input, ctx) => {
    for (const type of types) ctx.artifact(Buffer.from("content"), type);
  });
const stepwise = (report) => async (_input, ctx) => {
  for (const done of [0, 50, 100]) {
    report(ctx, done);
    await sleep(50);
  }
};
const address = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  $defs: { address: { type: "object", properties: { street: { type: "string" }, city: { type: "string" } } } },
  $ref: "#/$defs/address",
};

const commands = {
  test_simple_text: tool("Give text", () => "Some text"),
  test_image_content: giving("image/png"),
  test_audio_content: giving("audio/wav"),
  test_embedded_resource: giving("text/plain"),
  test_multiple_content_types: giving("image/png", "application/json"),
  test_tool_with_logging: tool(
    "Log",
    stepwise((ctx, done) => ctx.log(`At ${done}`)),
  ),
  test_tool_with_progress: tool(
    "Report progress",
    stepwise((ctx, done) => ctx.progress(done, 100)),
  ),
  test_error_handling: tool("Fail", () => Promise.reject(new KitError("FAILED", "It failed, as asked"))),
  json_schema_2020_12_tool: tool("Take an address", (input) => input, {
    name: opt.string(),
    address: opt.schema(address),
  }),
};

await main(program({ name: "scenarios", version: "1.0.0", summary: "Tools for the conformance scenarios", commands }));
