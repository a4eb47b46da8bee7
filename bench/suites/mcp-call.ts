import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import {
  atLeast,
  type Contender,
  measure,
  node24,
  type Row,
  root,
  scratch,
  startOnce,
  time,
} from "../harness/index.js";

const modules = join(root, "bench", "node_modules");
const everything = join(modules, "@modelcontextprotocol/server-everything/dist/index.js");

/** One call to server-everything's `echo`: with the server started for the call, then kept warm. */
export default async function* mcpCall(): AsyncIterable<Row> {
  const node = node24();
  // mcporter reads and writes under HOME, and the path of its socket there must be short.
  const home = mkdtempSync(join(tmpdir(), "bench-"));
  const env = { HOME: home, XDG_CONFIG_HOME: home, XDG_STATE_HOME: home, PATH: `${dirname(node)}:${process.env.PATH}` };
  const cwd = scratch();
  const entry = { command: node, args: [everything] };
  const mcpServers = { cold: entry, warm: { ...entry, lifecycle: "keep-alive" } };
  writeFileSync(join(cwd, ".mcp.json"), JSON.stringify({ mcpServers, imports: [] }));
  const tool =
    (...first: string[]) =>
    (args: string[], expect?: RegExp): Contender => ({ command: [node, ...first, ...args], cwd, env, expect });
  const kit = tool(join(root, "packages/cli/bin/kit.js"));
  const mcporter = tool(join(modules, "mcporter/dist/cli.js"), "--config", ".mcp.json");

  async function compare(work: string, server: string, message: string): Promise<Row> {
    const echoed = new RegExp(`Echo: x{${message.length}}`);
    const { ours, peer } = await measure({
      ours: kit(["call", server, "echo", "--message", message], echoed),
      peer: mcporter(["call", `${server}.echo`, `message=${message}`, "--output", "json"], echoed),
    });
    const target = atLeast(peer.ms / ours.ms, 2, "× faster");
    return { work, ours: time(ours.ms), peers: `mcporter ${time(peer.ms)}`, target };
  }

  try {
    yield await compare("Cold: the server starts for the call", "cold", "x");
    await startOnce("kit", kit(["daemon", "start", "warm"]));
    await startOnce("mcporter", mcporter(["daemon", "start"]));
    yield await compare("Warm: each through its daemon", "warm", "x");
    yield await compare("Warm, 50 KB each way", "warm", "x".repeat(50_000));
    // Proof that neither fell back to starting the server.
    await startOnce("kit", kit(["daemon", "status", "warm"], /"calls":[1-9]/));
    await startOnce("mcporter", mcporter(["daemon", "status"], /warm: connected/));
  } finally {
    await startOnce("kit", kit(["daemon", "stop", "warm"]));
    await startOnce("mcporter", mcporter(["daemon", "stop"]));
    rmSync(home, { recursive: true, force: true });
  }
}
