import { askDaemon } from "../daemon/client.js";
import { claimedHomes, daemonHome } from "../daemon/home.js";
import { type DaemonAddress, findDaemon } from "../daemon/locate.js";
import { throughDaemon } from "../daemon/transport.js";
import { type Program, program, type Surroundings } from "../define/command.js";
import { shellWord } from "../describe/wording.js";
import { findServer } from "../mcp/client/config.js";
import { NotConnected } from "../mcp/http-request.js";
import type { ServerInfo, Tool } from "../mcp/protocol.js";
import { commandsFor } from "../mcp/tools/mount.js";
import { connectionTo, mcpTransport } from "../mcp/tools/transports.js";

interface Listing {
  server: ServerInfo;
  tools: readonly Tool[];
}

/** A configured server as a program: through its daemon if that is up, and otherwise started for this one call. */
export async function serverProgram(name: string, { cwd, env, signal }: Surroundings): Promise<Program> {
  const entry = await findServer(name, { cwd, env });
  const find = async (signal: AbortSignal) =>
    claimedHomes(entry, env).length > 0 ? findDaemon(daemonHome(entry, env), signal) : undefined;
  const direct = mcpTransport(entry, { cwd, env, signal });
  const daemon = await find(signal);
  const warm = daemon && (await listWarm(daemon, signal));
  const listCold = async (): Promise<Listing> => {
    const connection = await connectionTo(entry, { cwd, env, signal });
    return { server: connection.server, tools: await connection.tools(signal) };
  };
  // Under `kit call SERVER mcp` a later call may find the daemon gone, so only the first trusts what was just seen.
  const unused = [daemon];
  const transport = warm
    ? throughDaemon(async (_env, signal) => unused.pop() ?? find(signal), { fallback: direct })
    : direct;
  try {
    const { server, tools } = warm ?? (await listCold());
    return program({
      name,
      version: server.version,
      summary: `The tools of the MCP server ${server.name}`,
      description: server.instructions,
      invocation: `kit call ${shellWord(name)}`,
      commands: commandsFor(tools, transport),
      close: transport.close,
    });
  } catch (thrown) {
    await direct.close();
    throw thrown;
  }
}

async function listWarm(daemon: DaemonAddress, signal: AbortSignal): Promise<Listing | undefined> {
  try {
    return (await askDaemon(daemon, "/tools", undefined, { signal })).result as unknown as Listing;
  } catch (thrown) {
    if (thrown instanceof NotConnected) return undefined;
    throw thrown;
  }
}
