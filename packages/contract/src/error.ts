import { type CodeEntry, type ErrorCategory, type ErrorClass, type ErrorCode, errorCodes, exitCodes } from "./codes.js";
import type { ErrorBody, ErrorEnvelope } from "./documents/envelope.js";

const brand = Symbol.for("kit.error");

/** Every class. */
export const classes = ["application", "usage", "environment", "definition", "waiting", "interrupted"] as const;

/** Every category. */
export const categories = [
  "validation",
  "not_found",
  "permission",
  "unavailable",
  "upstream_timeout",
  "internal",
] as const;

/** What an error may say besides its code and message. A code from the table brings its own class and category. */
export interface KitErrorOptions {
  class?: ErrorClass | undefined;
  category?: ErrorCategory | undefined;
  hint?: string | undefined;
  retryable?: boolean | undefined;
  details?: Record<string, unknown> | undefined;
  argument?: string | undefined;
  suggestions?: readonly string[] | undefined;
  cause?: unknown;
}

/** An error as one object. */
type Fields = KitErrorOptions & { code: ErrorCode | (string & {}); message: string };

/** A failure that a caller can act on. Thrown from a handler, it becomes the error envelope and the exit status. */
export class KitError extends Error {
  override readonly name = "KitError";
  readonly code: string;
  readonly class: ErrorClass;
  readonly category: ErrorCategory;
  readonly hint: string;
  readonly retryable: boolean;
  readonly details: Record<string, unknown>;
  readonly argument: string | undefined;
  readonly suggestions: string[] | undefined;

  /** Throws `INVALID_DEFINITION` if the arguments would make no valid envelope. */
  constructor(code: Fields["code"], message: string, options?: KitErrorOptions);
  constructor(fields: Fields);
  constructor(first: Fields["code"] | Fields, second?: string, third?: KitErrorOptions) {
    const options = checked(typeof first === "object" ? first : { ...third, code: first, message: second });
    const { code, message } = options;
    super(message, options.cause === undefined ? undefined : { cause: options.cause });
    const entry: CodeEntry | undefined = Object.hasOwn(errorCodes, code) ? errorCodes[code as ErrorCode] : undefined;
    this.code = code;
    this.class = options.class ?? entry?.[0] ?? "application";
    this.category = options.category ?? entry?.[1] ?? "internal";
    this.hint = options.hint ?? "";
    this.retryable = options.retryable ?? (this.category === "unavailable" || this.category === "upstream_timeout");
    this.details = options.details ?? {};
    this.argument = options.argument;
    this.suggestions = options.suggestions?.length ? options.suggestions.slice(0, 3) : undefined;
    Object.defineProperty(this, brand, { value: true });
  }

  /** `instanceof KitError` goes by a brand, so it holds across two installed copies of this package. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass keeps the ordinary meaning of instanceof
    if (this !== KitError) return Function.prototype[Symbol.hasInstance].call(this, value);
    return typeof value === "object" && value !== null && brand in value;
  }

  /** The error that an envelope's body describes. */
  static fromBody(body: ErrorBody): KitError {
    return new KitError(body);
  }

  /** A `KitError` as it is; anything else that was thrown as `INTERNAL`, with its message and those of its causes. */
  static from(thrown: unknown): KitError {
    if (thrown instanceof KitError) return thrown;
    return new KitError("INTERNAL", messageOf(thrown), { cause: thrown });
  }

  /** The exit status. An interruption gives 143 when `details.signal` is `SIGTERM`, and otherwise 130. */
  get exitCode(): number {
    if (this.class !== "interrupted") return exitCodes[this.class];
    return this.details.signal === "SIGTERM" ? exitCodes.SIGTERM : exitCodes.SIGINT;
  }

  /** What stands under `error` in the envelope. */
  toBody(): ErrorBody {
    const { code, category, message, hint, retryable, details, argument, suggestions } = this;
    const body: ErrorBody = { code, class: this.class, category, message, hint, retryable, details };
    if (argument !== undefined) body.argument = argument;
    if (suggestions) body.suggestions = suggestions;
    return body;
  }

  /** The object that a failing program prints as the last line of stderr. */
  toEnvelope(): ErrorEnvelope {
    return { schema_version: 1, error: this.toBody() };
  }
}

/** Plain JavaScript can pass anything, and a class that has no exit status would end a failed call with 0. */
function checked(fields: Omit<Fields, "message"> & { message: string | undefined }): Fields {
  const { code, message, category } = fields;
  const refuse = (reason: string, hint: string): never => {
    const text = [code, message].filter((part) => typeof part === "string").join(": ");
    throw new KitError("INVALID_DEFINITION", `The KitError "${text}" ${reason}`, { hint });
  };
  if (typeof code !== "string" || typeof message !== "string") {
    refuse("needs a code and a message", "Write new KitError(code, message, options).");
  } else if ("exitCode" in fields) {
    refuse("cannot be given an exitCode", `Its class decides that: ${classes.join(", ")}.`);
  } else if (!classes.includes(fields.class ?? "application")) {
    refuse(`has the unknown class "${fields.class}"`, `The classes are ${classes.join(", ")}.`);
  } else if (!categories.includes(category ?? "internal")) {
    refuse(`has the unknown category "${category}"`, `The categories are ${categories.join(", ")}.`);
  }
  return fields as Fields;
}

/** `fetch` says only "fetch failed", and a refused connection nothing at all: the reason is in the errors inside. */
function messageOf(thrown: unknown, depth = 0): string {
  const { message, errors, cause = Array.isArray(errors) ? errors[0] : undefined } = Object(thrown);
  const own = typeof message === "string" ? message : String(thrown);
  const reason = cause instanceof Error && depth < 3 ? messageOf(cause, depth + 1) : "";
  return own.includes(reason) ? own : own ? `${own}: ${reason}` : reason;
}
