import type { IncomingMessage, RequestOptions } from "node:http";
import { nodeModule } from "../node-module.js";

/** A request that failed before any connection was made, so that nothing can have run. */
export class NotConnected extends Error {}

/** Node's 250 ms for each address of a host is too little for a distant server. */
const connection = { agent: false, autoSelectFamilyAttemptTimeout: 2000 };

/** What to send. */
export interface HttpRequest extends Pick<RequestOptions, "method" | "headers" | "signal"> {
  body?: string | undefined;
  /** Lets the process end while the answer is still open. */
  background?: boolean;
}

/**
 * Sends one request on a connection of its own, with no time limit. A kept connection would blur whether a failed
 * request had arrived, and Node's `fetch` gives up on a slow tool after 300 s.
 */
export function httpRequest(url: URL, { body, background, ...options }: HttpRequest): Promise<IncomingMessage> {
  const { request } = url.protocol === "https:" ? nodeModule("node:https") : nodeModule("node:http");
  return new Promise((resolve, reject) => {
    let connected = false;
    request(url, { ...options, ...connection }, resolve)
      .on("socket", (socket) => {
        if (background) socket.unref();
        socket.once(url.protocol === "https:" ? "secureConnect" : "connect", () => {
          connected = true;
        });
      })
      .on("error", (error: NodeJS.ErrnoException) =>
        reject(connected ? error : new NotConnected(error.code ?? error.message)),
      )
      .end(body);
  });
}
