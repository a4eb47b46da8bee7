const brand = Symbol.for("kit.text");

/** A result that a command line prints as it is. To any other caller it is `{"text": …}`. */
export interface PlainText {
  readonly text: string;
}

/** Marks a result as text to be printed as it is, unless the command line itself has `--json`. */
export function plainText(text: string): PlainText {
  return Object.defineProperty({ text }, brand, { value: true });
}

/** Whether a result was made by `plainText`. */
export function isPlainText(value: unknown): value is PlainText {
  return typeof value === "object" && value !== null && brand in value;
}
