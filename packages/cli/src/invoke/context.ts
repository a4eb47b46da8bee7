import { KitError, type KitErrorOptions, type RunManifest } from "@kit/contract";
import type { Artifact, Context, Env, Log, LogLevel, OutputMode, Progress } from "../define/context.js";
import { nodeModule } from "../node-module.js";
import { readText } from "../parse/read-text.js";
import type { Call } from "./call.js";
import { manifestOf } from "./manifest.js";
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
 * A handler's context. Its parts are made when asked for, and each may be taken off it and used alone.
 * @internal
 */
export class CallContext implements Context {
  readonly #call: Call;
  readonly #caller: Caller;
  readonly #stop: StopSignal;
  #log: Log | undefined;
  readonly dryRun: boolean;
  readonly env: Env;
  readonly mode: OutputMode;
  readonly wantsArtifact: boolean;

  constructor(call: Call, caller: Caller, stop: StopSignal) {
    this.#call = call;
    this.#caller = caller;
    this.#stop = stop;
    this.dryRun = call.dryRun;
    this.env = call.sources.env;
    this.mode = caller.mode ?? "json";
    this.wantsArtifact = caller.artifact !== undefined;
  }

  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  get cwd(): string {
    return nodeModule("node:path").resolve(this.#call.cwd);
  }

  get manifest(): RunManifest {
    return manifestOf(this.#call, 0);
  }

  get stdin(): AsyncIterable<Uint8Array> {
    return this.#caller.stdin ?? noInput;
  }

  get ask(): Context["ask"] {
    return this.#caller.ask;
  }

  get log(): Log {
    const { mask } = this.#call;
    const at = (level: LogLevel) => (message: string, data?: Record<string, unknown>) =>
      this.#caller.log?.(level, mask.text(String(message)), mask.data(data));
    this.#log ??= Object.assign(at("info"), {
      debug: at("debug"),
      info: at("info"),
      warn: at("warn"),
      error: at("error"),
    });
    return this.#log;
  }

  readonly readStdin = () => readText(this.stdin, "Standard input");

  readonly progress = (done: number, total?: number, message?: string) =>
    this.#caller.progress?.({ done, total, message: message && this.#call.mask.text(message) });

  readonly warn = (code: string, message: string, options?: KitErrorOptions) =>
    this.#caller.warn?.(this.#call.mask.error(new KitError(code, message, options)));

  readonly artifact = (data: Uint8Array, type = "application/octet-stream") => {
    if (this.#caller.artifact) this.#caller.artifact({ data, type });
    else this.warn("NOT_SAVED", `The binary result (${type}) was not saved`, { hint: "Give -o PATH to save it." });
  };
}
