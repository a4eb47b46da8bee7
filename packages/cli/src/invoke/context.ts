import { isRecord, KitError } from "@kit/contract";
import type { Artifact, Context, Log, LogLevel, OutputMode, Progress } from "../define/context.js";
import { nodeModule } from "../node-module.js";
import { wrongDeclaration } from "../parse/declarations.js";
import { readText } from "../parse/read-text.js";
import type { Call } from "./call.js";
import { manifestOf } from "./manifest.js";
import type { Mask } from "./mask.js";
import type { StopSignal } from "./stop.js";

/** The caller's end of a handler's context. Whatever reaches it has had its secrets masked. */
export interface Caller {
  /** What the handler finds as `ctx.mode`. The default is `json`. */
  mode?: OutputMode | undefined;
  log?: ((level: LogLevel, message: string, data?: Record<string, unknown>) => void) | undefined;
  progress?: ((progress: Progress) => void) | undefined;
  warn?: ((warning: KitError) => void) | undefined;
  /** Takes the binary result. Without it, `ctx.wantsArtifact` is false. */
  artifact?: ((artifact: Artifact) => void) | undefined;
  stdin?: AsyncIterable<Uint8Array> | undefined;
  ask?: Context["ask"];
  /** Called if the handler does not answer at once. */
  onWait?: (() => void) | undefined;
}

const noInput: AsyncIterable<Uint8Array> = { async *[Symbol.asyncIterator]() {} };

/**
 * A handler's context. Its parts are made when asked for, and each may be taken off it or copied with the rest.
 * @internal
 */
export function contextOf(call: Call, caller: Caller, stop: StopSignal): Context {
  const { mask } = call;
  const stdin = () => caller.stdin ?? noInput;
  const warn: Context["warn"] = (code, message, options) =>
    caller.warn?.(mask.error(new KitError(code, message, options)));
  let log: Log | undefined;
  let misused = false;
  return {
    dryRun: call.dryRun,
    env: call.sources.env,
    mode: caller.mode ?? "json",
    wantsArtifact: caller.artifact !== undefined,
    get signal() {
      return stop.signal;
    },
    get cwd() {
      return nodeModule("node:path").resolve(call.cwd);
    },
    get manifest() {
      return manifestOf(call, 0);
    },
    get stdin() {
      return stdin();
    },
    get ask() {
      return caller.ask;
    },
    get log() {
      log ??= logTo(caller, mask);
      return log;
    },
    readStdin: () => readText(stdin(), "Standard input"),
    warn,
    progress(first: number | Progress, second?: number, third?: string) {
      const given = typeof first === "object" ? first : { done: first, total: second, message: third };
      const { done, total, message } = given;
      if (typeof done !== "number" || typeof (total ?? 0) !== "number") {
        // A report is not worth the work that it reports on.
        if (!misused) warn("INVALID_DEFINITION", "ctx.progress takes (done, total, message): two numbers and a text");
        misused = true;
        return;
      }
      caller.progress?.({ done, total, message: message && mask.text(String(message)) });
    },
    artifact(first: Uint8Array | string | Artifact, second?: string) {
      const whole = isRecord(first) && "data" in first ? first : { data: first, type: second };
      const { data: given, type = "application/octet-stream" } = whole;
      const data = typeof given === "string" ? Buffer.from(given) : given;
      if (!(data instanceof Uint8Array) || typeof type !== "string") {
        wrongDeclaration("ctx.artifact", "takes (data, type): a Uint8Array or a text, and a media type");
      }
      if (caller.artifact) caller.artifact({ data, type });
      else warn("NOT_SAVED", `The binary result (${type}) was not saved`, { hint: "Give -o PATH to save it." });
    },
  };
}

/** Whatever is logged is kept, also where it is not the message and the fields that the types ask for. */
function logTo(caller: Caller, mask: Mask): Log {
  const isFields = (value: unknown): value is Record<string, unknown> => isRecord(value) && !(value instanceof Error);
  const at = (level: LogLevel) => (first: unknown, second?: unknown) => {
    const [message, data] = isFields(first) ? [second ?? "", first] : [first, second];
    const fields = data === undefined || isFields(data) ? data : { value: data };
    caller.log?.(level, mask.text(String(message)), mask.data(fields));
  };
  return Object.assign(at("info"), { debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") });
}
