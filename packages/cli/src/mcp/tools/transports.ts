import type { AsyncLocalStorage } from "node:async_hooks";
import type { Context } from "../../define/context.js";
import type { ConnectOptions, ToolSource } from "../client/open.js";
import type { CallOptions } from "../protocol.js";
import { type Connection, callOptionsOf, connect } from "./connection.js";

/** The way from a command to its tool. A hand-written command that stands in for a tool calls it through one too. */
export interface ToolTransport {
  /** Calls a tool by its own name and keys, and gives the one result shape. `ctx` is the calling handler's. */
  call(tool: string, input: Record<string, unknown>, ctx: Context): Promise<unknown>;
  /** Ends the connection, and any server that was started for it. */
  close(): Promise<void>;
}

/** Stands between commands and every transport while `assertParity` runs them. */
export type Interceptor = (tool: string, input: Record<string, unknown>, proceed: () => Promise<unknown>) => unknown;

interface Shared {
  /** An SDK server takes one connection only, so all who name a source share one. */
  connections: WeakMap<object, Promise<Connection>>;
  interceptor?: AsyncLocalStorage<Interceptor | undefined>;
}

const key = Symbol.for("kit.transports");
const holder = globalThis as { [key]?: Shared };
holder[key] ??= { connections: new WeakMap() };

/**
 * What every loaded copy of this package has in common: a test and the program that it checks may each have one.
 * @internal Users may have no types for Node, so this stays out of the declarations.
 */
export const shared: Shared = holder[key];

/** The one connection to a source. It is opened on first use, and again if the server has gone. */
export function connectionTo(source: ToolSource | Connection, options?: ConnectOptions): Promise<Connection> {
  if ("tools" in source && "closed" in source) return Promise.resolve(source);
  let opening = shared.connections.get(source);
  if (!opening) {
    opening = connect(source, options);
    shared.connections.set(source, opening);
    const forget = () => shared.connections.delete(source);
    opening.then(({ closed }) => closed).then(forget, forget);
  }
  return opening;
}

/** A transport of your own. Made this way, it is one that `assertParity` and `kit conform` can watch. */
export function createTransport(
  send: (tool: string, input: Record<string, unknown>, options: CallOptions, ctx: Context) => Promise<unknown>,
  close: () => Promise<void> = async () => {},
): ToolTransport {
  return {
    async call(tool, input, ctx) {
      ctx.log.debug("Calling a tool", { tool });
      const proceed = () => send(tool, input, callOptionsOf(ctx), ctx);
      const { interceptor } = shared;
      const intercept = interceptor?.getStore();
      // A transport that falls back on another is intercepted once.
      return interceptor && intercept ? interceptor.run(undefined, intercept, tool, input, proceed) : proceed();
    },
    close,
  };
}

/** Calls the tools of a server over stdio or Streamable HTTP. It connects when the first call is made. */
export function mcpTransport(source: ToolSource | Connection, options?: ConnectOptions): ToolTransport {
  return createTransport(
    async (tool, input, caller) => (await connectionTo(source, options)).call(tool, input, caller),
    async () => {
      const open = "tools" in source && "closed" in source ? source : shared.connections.get(source);
      await (await Promise.resolve(open).catch(() => undefined))?.close();
    },
  );
}

/** Calls the tools of a server in this process. `before` runs once, ahead of the first call, and never for `--help`. */
export function localTransport(server: ToolSource, { before }: { before?: () => unknown } = {}): ToolTransport {
  let prepared: Promise<unknown> | undefined;
  return createTransport(async (tool, input, caller) => {
    prepared ??= Promise.resolve().then(before);
    await prepared.catch((thrown) => {
      prepared = undefined;
      throw thrown;
    });
    return (await connectionTo(server)).call(tool, input, caller);
  }, mcpTransport(server).close);
}
