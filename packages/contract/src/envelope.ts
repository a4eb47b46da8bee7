import { isRecord, parseJson } from "./decode.js";
import type { ErrorEnvelope } from "./documents/envelope.js";
import { categories, classes, KitError, type KitErrorOptions } from "./error.js";

/**
 * The last error envelope in a program's stderr, or null. Logs, warnings and heartbeats around it are passed over.
 * Fields that another framework's envelope lacks are filled in.
 */
export function parseErrorEnvelope(stderr: string): ErrorEnvelope | null {
  for (const line of stderr.split("\n").reverse()) {
    if (!line.includes('"error"')) continue;
    try {
      const envelope = asErrorEnvelope(parseJson(line));
      if (envelope) return envelope;
    } catch {
      // A log line that only mentions an error.
    }
  }
  return null;
}

/** A parsed value as a whole envelope, or null if it is not one. */
export function asErrorEnvelope(value: unknown): ErrorEnvelope | null {
  const error = isRecord(value) ? value.error : undefined;
  if (!isRecord(error) || typeof error.code !== "string" || typeof error.message !== "string") return null;
  const options: KitErrorOptions = {
    class: classes.find((name) => name === error.class),
    category: categories.find((name) => name === error.category),
    hint: typeof error.hint === "string" ? error.hint : undefined,
    retryable: typeof error.retryable === "boolean" ? error.retryable : undefined,
    details: isRecord(error.details) ? error.details : undefined,
    argument: typeof error.argument === "string" ? error.argument : undefined,
    suggestions: Array.isArray(error.suggestions) ? error.suggestions.map(String) : undefined,
  };
  return new KitError(error.code, error.message, options).toEnvelope();
}
