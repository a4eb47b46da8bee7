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

/** `kit conform`. */
export const conform = lazy(
  {
    summary: "Check any executable against the contract, from outside",
    description: "It runs only sampled commands, and read commands that need no input.",
    input: {
      program: opt.string({
        help: "A name on PATH, or a path. A JavaScript file runs under Node",
        positional: true,
        required: true,
      }),
      args: opt.list(opt.string(), { help: "Words that always come first, as in: python3 tool.py", positional: true }),
      samples: opt.path({
        help: "A JSON file of calls that are safe to repeat: {COMMAND: input or [arguments]}",
        file: true,
      }),
      server: opt.string({ help: "The entry of .mcp.json whose tools the program mounts" }),
      prefix: opt.string({ help: "What the program takes off that server's tool names" }),
      skip: opt.list(opt.string(), { help: "A tool of that server's that has no command" }),
    },
    examples: ["kit conform solver", "kit conform ./notes.js --samples samples.json --server notes --prefix notes_"],
  },
  () => import("./conform.js"),
);
