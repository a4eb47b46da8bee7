import { setMaxListeners } from "node:events";
import { asErrorEnvelope, isRecord, KitError, parseJson, toJson } from "@kit/contract";
import {
  Client,
  ProtocolError,
  type RequestOptions,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  type Transport,
  UnauthorizedError,
} from "@modelcontextprotocol/client";
import manifest from "../../../package.json" with { type: "json" };
import { reasonOf } from "../../invoke/stop.js";
import { unshield } from "../exact-integers.js";
import { NotConnected } from "../http-request.js";
import { type CallOptions, logLevelOf, metaKeys, type Tool, type ToolResult, type ToolServer } from "../protocol.js";
import { DefaultJsonSchemaValidator } from "../sdk-shims.js";
import { binaryOf } from "../tools/result.js";
import { effectOf } from "../tools/tool-command.js";

/** One way to a server. */
export interface Link {
  transport: Transport;
  /** Makes a value fit for the transport. */
  shield<T>(value: T): T;
  /** `onlyRead` says that no tool but a read-only one has been called. */
  close?(onlyRead: boolean): Promise<void>;
  /** How the server ended, once it has. */
  ending?(): string | undefined;
  stderr?(): string;
}

/** Stands in for the answer to a request whose stream has ended without one. */
export const streamEnded = { code: -1, message: "The connection ended before the answer came" };

/** How long a server may take to start and to list its tools, in milliseconds. `npx` may have to fetch it first. */
const patience = 120_000;
/** A call has no limit but its caller's. */
const forever = 2 ** 31 - 1;
const anything = { "~standard": { version: 1, vendor: "kit", validate: (value: unknown) => ({ value }) } } as const;

/**
 * Shakes hands by the 2025 revisions first, since some older servers die of any other opening, and by the newest only
 * if the server refuses those.
 */
export async function connectClient(name: string, open: () => Link, signal?: AbortSignal): Promise<ToolServer> {
  try {
    return await new SdkClient(name, open(), "legacy").connect(signal);
  } catch (thrown) {
    const { cause } = KitError.from(thrown);
    const isRefusal = cause instanceof ProtocolError || (cause instanceof SdkHttpError && cause.status === 400);
    if (!isRefusal) throw thrown;
    return new SdkClient(name, open(), "auto").connect(signal).catch(() => Promise.reject(thrown));
  }
}

class SdkClient implements ToolServer {
  info: ToolServer["info"] = { name: "", version: "" };
  readonly closed: Promise<void>;
  readonly #client: Client;
  #onlyRead = true;
  readonly #calls = new Set<CallOptions>();
  #tools: Promise<(Tool & { execution?: { taskSupport?: string | undefined } | undefined })[]> | undefined;

  constructor(
    readonly name: string,
    readonly link: Link,
    mode: "legacy" | "auto",
  ) {
    const client = new Client(
      { name: "kit", version: manifest.version },
      { versionNegotiation: { mode }, jsonSchemaValidator: new DefaultJsonSchemaValidator(), listMaxPages: 100_000 },
    );
    this.#client = client;
    this.closed = new Promise((resolve) => {
      client.onclose = resolve;
    });
    client.setNotificationHandler("notifications/tools/list_changed", () => {
      this.#tools = undefined;
    });
    client.setNotificationHandler("notifications/message", ({ params }) =>
      this.#log(params.level, unshield(params.data)),
    );
  }

  async connect(signal?: AbortSignal): Promise<this> {
    try {
      await this.#client.connect(this.link.transport, { signal, timeout: patience });
    } catch (thrown) {
      const error = this.#failure(thrown, signal, false);
      await this.close();
      throw error;
    }
    const { name = this.name, version = "" } = this.#client.getServerVersion() ?? {};
    this.info = { name, version, instructions: this.#client.getInstructions() };
    return this;
  }

  async listTools(signal?: AbortSignal) {
    if (!this.#client.getServerCapabilities()?.tools) return [];
    // Calls share one listing, so no one caller's signal may cancel it.
    this.#tools ??= this.#client
      .listTools(undefined, { timeout: patience, cacheMode: "refresh" })
      .then(({ tools }) => unshield(tools));
    const listing = this.#tools;
    listing.catch(() => {
      if (this.#tools === listing) this.#tools = undefined;
    });
    return unlessAborted(listing, signal).catch((thrown) => Promise.reject(this.#failure(thrown, signal, false)));
  }

  async callTool(name: string, input: Record<string, unknown>, options: CallOptions): Promise<ToolResult> {
    const { signal, progress } = options;
    const tool = (await this.listTools(signal)).find((listed) => listed.name === name);
    const params = {
      name,
      arguments: this.link.shield(input),
      _meta: { [metaKeys.artifact]: Boolean(options.artifact) },
    };
    const request: RequestOptions = { signal, timeout: forever };
    if (progress) request.onprogress = ({ progress: done, total, message }) => progress({ done, total, message });
    if (!tool || effectOf(tool) !== "read") this.#onlyRead = false;
    this.#calls.add(options);
    try {
      const asTask = tool?.execution?.taskSupport === "required";
      return unshield(
        await (asTask ? this.#runTask(params, request) : this.#client.callTool(params, request)),
      ) as ToolResult;
    } catch (thrown) {
      // A server that has restarted no longer knows the session, so whoever holds this must connect anew.
      if (thrown instanceof SdkHttpError && thrown.status === 404) void this.#client.close();
      throw this.#failure(thrown, signal, true);
    } finally {
      this.#calls.delete(options);
    }
  }

  async readResource(uri: string, signal?: AbortSignal) {
    const { contents } = await this.#client.readResource({ uri }, { signal, timeout: forever });
    return binaryOf({ type: "resource", resource: contents[0] });
  }

  async close(): Promise<void> {
    await this.link.close?.(this.#onlyRead);
    await this.#client.close();
  }

  /** Some tools run only as a task: the call gives an id, and a second request waits for the result. */
  async #runTask(params: object, request: RequestOptions): Promise<unknown> {
    const ask = (method: string, params: object, options?: RequestOptions) =>
      this.#client.request({ method, params: { ...params } }, anything, options);
    const created = await ask("tools/call", { ...params, task: {} }, request);
    if (!isRecord(created) || !isRecord(created.task)) return created;
    const { taskId } = created.task;
    return ask("tasks/result", { taskId }, request).catch((thrown) => {
      if (request.signal?.aborted) ask("tasks/cancel", { taskId }, { timeout: 1000 }).catch(() => {});
      throw thrown;
    });
  }

  /** A log line does not say which call it belongs to, so it is passed on only when there is no doubt. */
  #log(level: string, data: unknown): void {
    const [call, another] = this.#calls;
    if (another) return;
    const { message, ...fields } = isRecord(data) ? data : { message: data };
    if (typeof message !== "string") call?.log?.(logLevelOf(level), toJson(data));
    else call?.log?.(logLevelOf(level), message, Object.keys(fields).length > 0 ? fields : undefined);
  }

  #failure(cause: unknown, signal: AbortSignal | undefined, isCall: boolean): KitError {
    if (signal?.aborted) return reasonOf(signal);
    const { message } = KitError.from(cause);
    const subject = `The server ${this.name}`;
    const stderr = this.link.stderr?.().trim();
    const details = { server: this.name, ...(stderr && { stderr }) };
    const ending = this.link.ending?.();
    if (cause instanceof ProtocolError && isCall && !message.endsWith(streamEnded.message)) {
      const envelope = asErrorEnvelope(parseJson(toJson(cause.data)));
      if (envelope) return KitError.fromBody(envelope.error);
      return new KitError("TOOL_ERROR", message, { details: { rpc_code: cause.code, data: cause.data } });
    }
    if (cause instanceof SdkError && cause.code === SdkErrorCode.RequestTimeout) {
      return new KitError("TIMEOUT", `${subject} gave no answer in ${patience / 1000} s`, { details });
    }
    if (cause instanceof UnauthorizedError || (cause instanceof SdkHttpError && [401, 403].includes(cause.status))) {
      const hint = 'Give its entry "headers": {"Authorization": "Bearer TOKEN"}.';
      return new KitError("UNAUTHORIZED", `${subject} refuses the request`, { details, hint });
    }
    if (cause instanceof NotConnected)
      return new KitError("UNAVAILABLE", `${subject} cannot be reached (${message})`, { details });
    if (isCall && cause instanceof ProtocolError === false && /structured content|Invalid result/i.test(message)) {
      return new KitError("INVALID_OUTPUT", message, { details });
    }
    const hint = isCall ? "The tool may have run. Check before you call it again." : (stderr?.split("\n").at(-1) ?? "");
    const about = { details, hint, cause, retryable: !isCall && !ending };
    return new KitError("UNAVAILABLE", `${subject} ${ending ?? `failed: ${message.slice(0, 500)}`}`, about);
  }
}

function unlessAborted<T>(waiting: Promise<T>, shared: AbortSignal | undefined): Promise<T> {
  if (!shared) return waiting;
  // Any number of calls may share one signal.
  setMaxListeners(0, shared);
  return new Promise((resolve, reject) => {
    const abort = () => reject(shared.reason);
    if (shared.aborted) abort();
    shared.addEventListener("abort", abort);
    waiting.then(resolve, reject).finally(() => shared.removeEventListener("abort", abort));
  });
}
