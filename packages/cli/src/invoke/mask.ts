import { isRecord, KitError } from "@kit/contract";
import { Text, Wrong } from "../parse/raw.js";
import type { Slot } from "../parse/slots.js";
import { splitPair } from "../parse/values.js";

/** Below this length a secret is hidden only where it stands alone: it would be part of too many words. */
const shortSecret = 4;

/** Hides the values of sensitive options in whatever is reported. */
export class Mask {
  /** The handler's own, for what it prints and for the manifest. */
  readonly filters: ((text: string) => string)[] = [];
  readonly #secrets = new Set<string>();
  #sorted: string[] | undefined;

  /** Adds every text and number in a value that a sensitive option was offered. */
  add({ option }: Pick<Slot, "option">, value: unknown): void {
    const pending = [value];
    const seen = new Set<unknown>();
    for (const item of pending) {
      if (item instanceof Text) {
        const pair = option.type === "map" && item !== value ? splitPair(item) : undefined;
        this.#addText(Array.isArray(pair) ? pair[1].text : item.text);
      } else if (typeof item === "object" && item !== null) {
        if (item instanceof Wrong || seen.has(item)) continue;
        seen.add(item);
        for (const inner of Object.values(item)) pending.push(inner);
      } else if (/^(string|number|bigint)$/.test(typeof item)) this.#addText(String(item));
    }
  }

  /** Whether there is nothing to hide. */
  get empty(): boolean {
    return this.#secrets.size === 0;
  }

  /** A text with `***` for each secret. With `longOnly`, short secrets are left: they may be there by chance. */
  text(text: string, longOnly = false): string {
    this.#sorted ??= [...this.#secrets].sort((a, b) => b.length - a.length);
    let hidden: Uint8Array | undefined;
    for (const secret of this.#sorted) {
      const short = secret.length < shortSecret;
      if (short && longOnly) break;
      // Places are marked first, so that secrets that overlap are both hidden whole.
      for (let at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + secret.length)) {
        if (short && /\w/.test(text.charAt(at - 1) + text.charAt(at + secret.length))) continue;
        hidden ??= new Uint8Array(text.length);
        hidden.fill(1, at, at + secret.length);
      }
    }
    if (!hidden) return text;
    let masked = "";
    for (let at = 0; at < text.length; at++) masked += !hidden[at] ? text[at] : hidden[at - 1] ? "" : "***";
    return masked;
  }

  /** As `text`, and then through the handler's filters. */
  printed(text: string, longOnly = false): string {
    return this.filters.reduce((shown, filter) => filter(shown), this.text(text, longOnly));
  }

  /** A copy of some data with every secret in it hidden. */
  data<T>(value: T, parents: unknown[] = []): T {
    if (this.empty) return value;
    const visit = (item: unknown) => this.data(item, [...parents, value]);
    let masked: unknown = value;
    if (typeof value === "string") masked = this.text(value);
    else if (typeof value !== "object" || value === null) masked = this.#secrets.has(String(value)) ? "***" : value;
    else if (parents.includes(value) || parents.length > 100) masked = "[left out]";
    else if (value instanceof Uint8Array) masked = "[bytes]";
    else if ("toJSON" in value && typeof value.toJSON === "function") masked = visit(value.toJSON());
    else if (value instanceof Map) masked = visit(Object.fromEntries(value));
    else if (Symbol.iterator in value) masked = Array.from(value as Iterable<unknown>, visit);
    else if (isRecord(value)) {
      const fields = value instanceof Error ? { ...value, name: value.name, message: value.message } : value;
      masked = Object.fromEntries(Object.entries(fields).map(([key, item]) => [this.text(key, true), visit(item)]));
    }
    return masked as T;
  }

  /** Anything thrown as a `KitError` with no secret in it. Its `cause` could hold one, so only the stack is kept. */
  error(thrown: unknown): KitError {
    const error = KitError.from(thrown);
    if (this.empty) return error;
    const { message, hint, details, argument, suggestions } = error;
    const masked = KitError.fromBody({
      ...error.toBody(),
      ...this.data({ message, hint, details }),
      suggestions: this.data(suggestions),
      argument: this.data(argument),
    });
    // The exit status depends on it.
    if (error.class === "interrupted") masked.details.signal = details.signal;
    masked.stack = this.text(stackOf(error));
    return masked;
  }

  #addText(secret: string): void {
    if (secret.trim() === "") return;
    this.#sorted = undefined;
    for (const form of formsOf(secret)) this.#secrets.add(form);
    if (!secret.includes("\n")) return;
    // `console.log` and many a logger break a text of several lines, such as a private key, at each of them.
    for (const line of secret.split("\n")) if (line.trim().length >= shortSecret) this.#addText(line);
  }
}

/** A text as a message may hold it: bare, in JSON, as `console.log` quotes it, and in any part of a URL. */
function formsOf(secret: string): string[] {
  if (/^[\w-]+$/.test(secret)) return [secret];
  const json = JSON.stringify(secret).slice(1, -1);
  const quoted = json.replaceAll('\\"', '"');
  // A path drops its `..` and what comes before, and too little may be left to be a secret.
  const inUrl = urlFormsOf(secret.toWellFormed()).filter(
    ({ length }) => length >= Math.min(secret.length, shortSecret),
  );
  return [secret, secret.trim(), json, quoted, quoted.replaceAll("'", "\\'"), ...inUrl];
}

/** Each part of a URL escapes other characters, by scheme, and by whether the text was joined in or assigned. */
function urlFormsOf(text: string): string[] {
  const queries = [{ "": text }, `=${text}`].map((query) => String(new URLSearchParams(query)).slice(1));
  const forms = [encodeURIComponent(text), encodeURI(text), text.replaceAll("+", " "), ...queries];
  for (const base of ["http://h/", "db://h/"]) {
    for (const start of [base, `${base}?`, `${base}#`]) forms.push(new URL(start + text).href.slice(start.length));
    const url = Object.assign(new URL(base), { password: text, pathname: `/${text}`, search: `?${text}` });
    // Joined in before the `@`, a text's first colon parts the user from the password.
    forms.push(url.password, url.password.replace("%3A", ":"), url.pathname.slice(1), url.search.slice(1));
  }
  return forms;
}

/** Where an error was first thrown. */
export function stackOf(error: KitError): string {
  return (error.code === "INTERNAL" && error.cause instanceof Error ? error.cause : error).stack ?? "";
}
