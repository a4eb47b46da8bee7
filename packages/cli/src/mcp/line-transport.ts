import { isRecord, KitError, parseJson } from "@kit/contract";
import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/client";
import { shield, unshieldText } from "./exact-integers.js";
import { linesOf } from "./lines.js";

/** The two directions of a connection, and what to do at its end. */
export interface LineChannel {
  input: AsyncIterable<Uint8Array>;
  write(text: string): Promise<void>;
  /** Is told of text that is no message. */
  onNoise(text: string, fault: KitError): void;
  /** Is waited for when the input has ended, before the transport counts as closed. */
  onEnd(fault?: KitError): Promise<void>;
}

/**
 * MCP's stdio framing, for either side. Unlike the SDK's own it keeps large integers exact, reads a long message in
 * linear time, and takes streams that are already open.
 */
export class LineTransport implements Transport {
  onclose: Transport["onclose"];
  onerror: Transport["onerror"];
  onmessage: Transport["onmessage"];
  #closed = false;

  constructor(readonly channel: LineChannel) {}

  async start(): Promise<void> {
    void this.#read()
      .then(() => undefined, KitError.from)
      .then((fault) => this.channel.onEnd(fault))
      .then(() => this.close());
  }

  send(message: JSONRPCMessage): Promise<void> {
    return this.channel.write(`${unshieldText(JSON.stringify(message))}\n`);
  }

  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    this.onclose?.();
  }

  /** Hands a message to the SDK, which checks its shape. */
  protected receive(message: JSONRPCMessage): void {
    this.onmessage?.(message);
  }

  async #read(): Promise<void> {
    for await (const line of linesOf(this.channel.input)) {
      if (this.#closed) return;
      if (line.trim() !== "") this.#take(line);
    }
  }

  #take(line: string): void {
    let message: unknown;
    try {
      message = parseJson(line, "The message");
      if (!isRecord(message) || message.jsonrpc !== "2.0")
        throw new KitError("INVALID_VALUE", "Not a JSON-RPC message");
    } catch (thrown) {
      // Something printed with no line feed runs into the message after it.
      const start = line.search(/\{\s*"(jsonrpc|result)"/);
      this.channel.onNoise(start > 0 ? line.slice(0, start) : line, KitError.from(thrown));
      if (start > 0) this.#take(line.slice(start));
      return;
    }
    this.receive(shield(message) as JSONRPCMessage);
  }
}
