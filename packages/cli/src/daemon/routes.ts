import { unescape as decoded } from "node:querystring";
import { KitError, toJson } from "@kit/contract";
import type { Artifact } from "../define/context.js";
import { contentKind } from "../invoke/file-content.js";
import { bodyOf } from "../mcp/error-body.js";
import { type Exchange, noSuchPath, readJsonBody, sendJson } from "../mcp/loopback.js";
import type { CallOptions } from "../mcp/protocol.js";
import type { Connection } from "../mcp/tools/connection.js";
import { artifactHeader, eventsType } from "./client.js";

/** What a daemon's routes act on. */
export interface Daemon {
  /** Resolves once the server has started. */
  connection(): Promise<Connection>;
  prove(nonce: string): string;
  stop(): void;
  readonly startedAt: number;
  calls: number;
}

/** Answers one request to a daemon. */
export async function answer(daemon: Daemon, exchange: Exchange): Promise<void> {
  const { request, response, path, signal } = exchange;
  const route = `${request.method} ${path}`;
  if (route === "GET /identity")
    return sendJson(response, 200, { proof: daemon.prove(request.url?.split("?")[1] ?? "") });
  if (route === "POST /stop") {
    response.once("close", daemon.stop);
    return sendJson(response, 200, { result: {} });
  }
  const connection = await daemon.connection();
  const { server } = connection;
  if (route === "GET /tools")
    return sendJson(response, 200, { result: { server, tools: await connection.tools(signal) } });
  if (route === "GET /status") {
    const uptime_s = Math.round((Date.now() - daemon.startedAt) / 1000);
    const memory_mb = Math.round(process.memoryUsage.rss() / 2 ** 20);
    return sendJson(response, 200, { result: { calls: daemon.calls, uptime_s, memory_mb } });
  }
  if (!route.startsWith("POST /tools/")) throw noSuchPath("Call a tool by POST /tools/NAME.");
  const input = await readJsonBody(request);
  daemon.calls++;
  await call(exchange, (options) => connection.call(decoded(path.slice("/tools/".length)), input, options));
}

/** The answer is one JSON document, unless the tool has something to report and the caller takes that. */
async function call({ request, response, signal }: Exchange, run: (options: CallOptions) => Promise<unknown>) {
  const line = (value: object) => `${toJson(value)}\n`;
  const emit = (event: object) => {
    if (!request.headers.accept?.includes(eventsType) || response.writableEnded) return;
    if (!response.headersSent) response.writeHead(200, { "content-type": eventsType });
    response.write(line(event));
  };
  let artifact: Artifact | undefined;
  const keep = (given: Artifact) => {
    artifact ??= given;
  };
  try {
    const result = await run({
      signal,
      log: (level, message, data) => emit({ event: "log", level, message, data }),
      progress: (progress) => emit({ event: "progress", ...progress }),
      warn: (warning) => emit({ schema_version: 1, warning: bodyOf(warning) }),
      artifact: request.headers[artifactHeader] ? keep : undefined,
    });
    const body = { result, artifact, content: contentKind(result) };
    if (response.headersSent) response.end(line(body));
    else sendJson(response, 200, body);
  } catch (thrown) {
    if (!response.headersSent) throw thrown;
    response.end(line({ schema_version: 1, error: bodyOf(KitError.from(thrown)) }));
  }
}
