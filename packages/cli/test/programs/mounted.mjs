// An SDK server and a program that mounts it. Each fault that is named breaks one rule.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeSync } from "node:fs";
import { command, main, opt, program } from "@kit/cli";
import { createTransport, localTransport, mountTools, strictTools } from "@kit/cli/mcp";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const reply = (value) => ({ content: [{ type: "text", text: JSON.stringify(value) }] });
const child = [process.execPath, ["-p", "'from a child'"], { stdio: ["ignore", "inherit", "ignore"] }];

export function makeServer(faults) {
  const server = new McpServer({ name: "hello", version: "1.0.0" });
  const inputSchema = z.object({ name: z.string(), repeat_times: z.number().int().default(1) });
  server.registerTool("hello_greet", { description: "Greet someone", inputSchema }, async ({ name, repeat_times }) => {
    if (faults.includes("console")) console.log("by console");
    if (faults.includes("stream")) process.stdout.write("by stream\n");
    if (faults.includes("descriptor")) writeSync(1, "by descriptor\n");
    if (faults.includes("child")) await once(spawn(...child), "exit");
    if (faults.includes("sync child")) spawnSync(...child);
    return reply({ greeting: `Hello, ${name}!`.repeat(repeat_times) });
  });
  server.registerTool("hello_state", { description: "Show the state", inputSchema: z.object({}) }, () =>
    reply({ up: true }),
  );
  server.registerTool("hello_internal", { description: "Not for people" }, () => reply({}));
  return faults.includes("lax") ? server : strictTools(server);
}

export async function makeProgram(server, faults) {
  const local = localTransport(server);
  const transport = faults.includes("other result") ? createTransport(async () => ({ greeting: "Bye" })) : local;
  const state = command({
    summary: "Show the state, briefly",
    input: { brief: opt.flag() },
    async run(_input, ctx) {
      if (faults.includes("bypass")) return { up: true };
      return local
        .call("hello_state", {}, ctx)
        .catch((error) => (faults.includes("swallow") ? { up: false } : Promise.reject(error)));
    },
  });
  const skip = { hello_internal: "It is for other servers" };
  const commands = await mountTools(server, { prefix: "hello_", skip, transport, commands: { state } });
  return program({ name: "hello", version: "1.0.0", summary: "Greeter", commands });
}

if (process.argv[1] === import.meta.filename) {
  const faults = JSON.parse(process.env.FAULTS);
  if (process.env.ROLE === "server") serveStdio(() => makeServer(faults), { legacy: process.env.LEGACY });
  else await main(await makeProgram(makeServer(faults), faults));
}
