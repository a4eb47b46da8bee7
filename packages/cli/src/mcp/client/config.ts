import { isRecord, KitError, parseJsonInput } from "@kit/contract";
import type { Env } from "../../define/context.js";
import { nodeModule } from "../../node-module.js";
import { clip } from "../../parse/faults.js";
import { readText } from "../../parse/read-text.js";
import { didYouMean } from "../../parse/suggest.js";

/** A server that is started as a child process and spoken to on its stdin and stdout. */
export interface StdioEntry {
  command: string;
  args?: readonly string[] | undefined;
  /** Added to a small base environment: path, home, locale, temp, proxies, certificates and the like. */
  env?: Readonly<Record<string, string>> | undefined;
  cwd?: string | undefined;
}

/** A server at a URL: Streamable HTTP, or the older SSE transport if `type` is `sse`. */
export interface HttpEntry {
  url: string;
  headers?: Readonly<Record<string, string>> | undefined;
  type?: "http" | "sse" | undefined;
}

/** How to reach a server: an entry of `mcpServers`. */
export type ServerEntry = StdioEntry | HttpEntry;

/** An entry with its variables filled in and its directory absolute. */
export type FoundServer = ServerEntry & {
  name: string;
  /** The directory of the file that it came from. */
  directory: string;
};

/** Where to look for servers. */
export interface ServerSearch {
  /** What a relative `$KIT_MCP_CONFIG` is resolved against. */
  cwd: string;
  /** Gives `KIT_MCP_CONFIG`, and the values of `${NAME}` and `${NAME:-default}` in the entry. */
  env: Env;
  /** The directory whose `.mcp.json` is read when the variable is not set. The default is `cwd`. */
  directory?: string | undefined;
}

/**
 * Finds a key of `mcpServers` in `$KIT_MCP_CONFIG` or a directory's `.mcp.json`. Other clients share that file, so
 * unknown keys and other entries are not looked at. An unknown name is `UNKNOWN_SERVER`, with suggestions.
 */
export async function findServer(name: string, { cwd, env, directory = "." }: ServerSearch): Promise<FoundServer> {
  const { dirname, resolve } = nodeModule("node:path");
  const file = env.KIT_MCP_CONFIG ? resolve(cwd, env.KIT_MCP_CONFIG) : resolve(cwd, directory, ".mcp.json");
  const servers = await readServers(file);
  if (!Object.hasOwn(servers, name)) {
    const names = Object.keys(servers);
    const help = didYouMean(name, names, names.length > 0 ? `It has ${names.join(", ")}.` : "It has none.");
    const argument = clip(name);
    throw new KitError("UNKNOWN_SERVER", `No server ${argument} in ${file}`, { argument, details: { file }, ...help });
  }
  const home = nodeModule("node:fs").realpathSync(dirname(file));
  const entry = readEntry(servers[name], env, (reason) => {
    throw new KitError("INVALID_CONFIG", `The server ${name} in ${file} ${reason}`, {
      details: { file, server: name },
    });
  });
  return { ...entry, ...("command" in entry && { cwd: resolve(home, entry.cwd ?? ".") }), name, directory: home };
}

async function readServers(file: string): Promise<Record<string, unknown>> {
  const hint =
    'It should hold {"mcpServers": {"NAME": {"command": "…", "args": []}}}. KIT_MCP_CONFIG names another file.';
  try {
    const content = parseJsonInput(await readText(bytesOf(file), file), file);
    if (isRecord(content) && isRecord(content.mcpServers)) return content.mcpServers;
    throw new KitError("INVALID_CONFIG", `${file} has no mcpServers`);
  } catch (thrown) {
    const { code, message } = KitError.from(thrown);
    throw new KitError(code.startsWith("FILE_") ? code : "INVALID_CONFIG", message, { hint, details: { file } });
  }
}

/** Read at once, since Node takes longer to load its asynchronous file code than to read a small file. */
async function* bytesOf(file: string): AsyncIterable<Uint8Array> {
  yield nodeModule("node:fs").readFileSync(file);
}

function readEntry(entry: unknown, env: Env, refuse: (reason: string) => never): ServerEntry {
  if (!isRecord(entry)) refuse("must be an object");
  const text = (value: unknown, key: string): string => {
    if (!/^(string|number|bigint|boolean)$/.test(typeof value)) refuse(`must have text for ${key}`);
    return String(value).replace(/\$\{(?:env:)?([A-Za-z_]\w*)(?::-([^}]*))?\}/g, (_, name, otherwise) => {
      return (env[name] || otherwise) ?? env[name] ?? refuse(`needs the variable ${name}, which is not set`);
    });
  };
  const texts = (key: string) => {
    const fields = entry[key] ?? {};
    if (!isRecord(fields)) refuse(`must have an object for ${key}`);
    return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, text(value, `${key}.${name}`)]));
  };
  if (entry.command) {
    const args = entry.args ?? [];
    if (!Array.isArray(args)) refuse("must have a list for args");
    const cwd = entry.cwd ? text(entry.cwd, "cwd") : undefined;
    return {
      command: text(entry.command, "command"),
      args: args.map((arg) => text(arg, "args")),
      env: texts("env"),
      cwd,
    };
  }
  if (!entry.url) refuse("needs a command or a url");
  const url = text(entry.url, "url");
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) refuse("must have an http or https url");
  return { url, headers: texts("headers"), type: entry.type === "sse" ? "sse" : "http" };
}
