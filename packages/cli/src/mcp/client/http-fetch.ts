import { setMaxListeners } from "node:events";
import type { IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import { readText } from "../../parse/read-text.js";
import { shieldText, unshieldText } from "../exact-integers.js";
import { httpRequest } from "../http-request.js";
import { linesOf } from "../lines.js";

/** As much of `fetch` as the SDK's HTTP transports use. It keeps large integers exact, and stays on one origin. */
export async function httpFetch(target: string | URL, init: RequestInit = {}, redirects = 0): Promise<Response> {
  const url = new URL(target);
  const { method = "GET", signal } = init;
  // The SDK gives all the requests of a connection one signal.
  if (signal) setMaxListeners(0, signal);
  const answer = await httpRequest(url, {
    method,
    headers: Object.fromEntries(new Headers(init.headers)),
    body: typeof init.body === "string" ? unshieldText(init.body) : undefined,
    signal: signal ?? undefined,
    background: method === "GET",
  });
  const { statusCode: status = 0, statusMessage: statusText = "" } = answer;
  const next = new URL(answer.headers.location ?? "", url);
  if ((status === 307 || status === 308) && next.origin === url.origin && redirects < 5) {
    answer.destroy();
    return httpFetch(next, init, redirects + 1);
  }
  const headers = Object.entries(answer.headers).map(([name, value]): [string, string] => [name, String(value)]);
  const isStream = answer.headers["content-type"]?.startsWith("text/event-stream");
  const body = isStream
    ? (Readable.toWeb(Readable.from(events(answer))) as ReadableStream)
    : shieldText(await readText(answer, "The server's answer"));
  return new Response([204, 205, 304].includes(status) ? null : body, { status, statusText, headers });
}

async function* events(answer: IncomingMessage): AsyncGenerator<Uint8Array> {
  for await (const line of linesOf(answer)) {
    yield Buffer.from(`${line.startsWith("data:") ? `data:${shieldText(line.slice(5))}` : line}\n`);
  }
}
