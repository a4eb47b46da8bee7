import { command, lazy } from "../define/command.js";
import { opt } from "../define/opt.js";

const server = opt.string({
  help: "A key of mcpServers in $KIT_MCP_CONFIG or ./.mcp.json",
  positional: true,
  required: true,
});

const handler = (name: "start" | "stop" | "status") => async () => ({ run: (await import("./daemon.js"))[name] });

/** `kit call`. */
export const call = command({
  summary: "Use an MCP server as a program whose commands are its tools",
  description: "After the server's name, --help, --schema, --check, skill and the rest are about that server.",
  input: { server },
  examples: ["kit call files --help", "kit call files read-text-file --path notes.txt"],
  delegate: async ({ server }, surroundings) => (await import("./call.js")).serverProgram(server, surroundings),
});

/** `kit daemon`. */
export const daemon = command({
  summary: "Keep an MCP server warm, state and all, for kit call",
  commands: {
    start: lazy(
      {
        summary: "Start a server's daemon, unless it is up",
        effect: "idempotent",
        heartbeat: false,
        input: {
          server,
          auth: opt.flag({ help: "Want a token; --no-auth lets any local process call", default: true }),
          foreground: opt.flag({ help: "Be the daemon, and run until stopped" }),
        },
      },
      handler("start"),
    ),
    stop: lazy(
      { summary: "Stop a server's daemon, and the server", effect: "idempotent", input: { server } },
      handler("stop"),
    ),
    status: lazy(
      { summary: "Say whether a server's daemon is up", effect: "read", input: { server } },
      handler("status"),
    ),
  },
});
