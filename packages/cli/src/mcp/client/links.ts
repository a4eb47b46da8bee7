import { KitError } from "@kit/contract";
import { InMemoryTransport, SSEClientTransport, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { shield } from "../exact-integers.js";
import { LineTransport } from "../line-transport.js";
import type { ToolServer } from "../protocol.js";
import { within } from "../within.js";
import type { HttpEntry, StdioEntry } from "./config.js";
import { httpFetch } from "./http-fetch.js";
import { type Link, streamEnded } from "./link.js";
import type { ConnectOptions, SdkServer } from "./open.js";
import { connectClient } from "./sdk-client.js";
import type { ServerProcess } from "./server-process.js";

/** Speaks to a server that has been started. `restart` starts another, should the handshake have to be repeated. */
export function connectStdio(
  entry: StdioEntry,
  first: ServerProcess,
  restart: () => ServerProcess,
  options: ConnectOptions,
) {
  const unused = [first];
  return connectClient(
    nameOf(entry, entry.command),
    () => stdioLink(unused.pop() ?? restart(), options),
    options.signal,
  );
}

function stdioLink(server: ServerProcess, { onNoise }: ConnectOptions): Link {
  const { stdin, stdout } = server.child;
  let ending: string | undefined;
  const transport = new LineTransport({
    input: stdout,
    // A server that has gone is noticed when its output ends, by when its reason is known.
    write: (text) => new Promise((resolve) => stdin.write(text, () => resolve())),
    onNoise: (text) => onNoise?.(text),
    async onEnd(fault) {
      await server.stop();
      ending = fault?.code === "INPUT_TOO_LARGE" ? `sent too much. ${fault.message}` : await server.exited;
    },
  });
  // Something that the server started may hold its stdout open.
  void server.exited.then(() => server.stop());
  return {
    transport,
    shield,
    close: (onlyRead) => server.stop(onlyRead),
    ending: () => ending,
    stderr: () => server.stderr,
  };
}

/** Left to itself, the SDK waits for ever on a request whose stream has ended with no answer. */
class HttpTransport extends StreamableHTTPClientTransport {
  override send(...[message, options]: Parameters<StreamableHTTPClientTransport["send"]>): Promise<void> {
    const id = "method" in message && "id" in message ? message.id : undefined;
    if (id === undefined || options?.onRequestStreamEnd) return super.send(message, options);
    // If there was an answer, this second one is ignored.
    const onRequestStreamEnd = () => this.onmessage?.({ jsonrpc: "2.0", id, error: streamEnded });
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}

/** Speaks to a server at a URL. */
export function connectHttp(entry: HttpEntry, { signal }: ConnectOptions): Promise<ToolServer> {
  if (!URL.canParse(entry.url)) throw new KitError("INVALID_DEFINITION", "The server's url is not a URL");
  const url = new URL(entry.url);
  const settings = { fetch: httpFetch, requestInit: { headers: { ...entry.headers } } };
  const link = (): Link => {
    if (entry.type === "sse") return { transport: new SSEClientTransport(url, settings), shield };
    const transport = new HttpTransport(url, settings);
    return { transport, shield, close: () => within(1000, transport.terminateSession()) };
  };
  // The rest of a URL may hold a key.
  return connectClient(nameOf(entry, url.origin), link, signal);
}

/** Speaks to an SDK server in this process, which sees a client like any other. */
export async function connectInProcess(server: SdkServer, { signal }: ConnectOptions): Promise<ToolServer> {
  const [transport, serverEnd] = InMemoryTransport.createLinkedPair();
  await server.connect(serverEnd as never);
  // The tool gets a copy of its input, as it would from a wire, and a large integer stays a bigint.
  return connectClient("in this process", () => ({ transport, shield: structuredClone }), signal);
}

function nameOf(entry: object, otherwise: string): string {
  return "name" in entry ? String(entry.name) : otherwise;
}
