import type { Option } from "../define/option.js";
import { Text, Wrong } from "./raw.js";

const bits: Record<string, bigint | undefined> = { int8: 7n, int16: 15n, int32: 31n, int64: 63n };

/** The least and the greatest integer of a kind. */
export function integerRange(kind: Option["kind"]): [number | bigint, number | bigint] {
  const width = kind && bits[kind];
  return width ? [-(1n << width), (1n << width) - 1n] : [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER];
}

/** Reads an integer. An `int64` may also be a JSON string of digits, since many callers cannot write it as a number. */
export function checkInteger(option: Option, raw: unknown): number | bigint | Wrong {
  const wide = option.kind === "int64";
  const text = raw instanceof Text ? raw.text : wide && typeof raw === "string" ? raw : undefined;
  let value = raw;
  if (text !== undefined && /^[+-]?\d+$/.test(text)) {
    value = Number(text);
    if (!Number.isSafeInteger(value) && Math.abs(Number(text)) < 1e20) value = BigInt(text);
  }
  if (typeof value !== "bigint" && (typeof value !== "number" || Math.floor(value) !== value)) {
    return new Wrong("must be an integer", { got: raw });
  }
  const [least, greatest] = integerRange(option.kind);
  if (value < least || value > greatest) {
    return outOfBounds(option, value, raw) ?? new Wrong(`must be from ${least} to ${greatest}`, { got: raw });
  }
  if (typeof value === "number" && !Number.isSafeInteger(value)) {
    return new Wrong("has been rounded on its way here; give its digits as a string", {});
  }
  return outOfBounds(option, value, raw) ?? (wide ? BigInt(value) : Number(value) + 0);
}

/** Reads a real number. A float32 keeps the digits given, and must be in range both so and when rounded. */
export function checkNumber(option: Option, raw: unknown): number | Wrong {
  let value = raw;
  let finite = typeof raw === "bigint" || Number.isFinite(raw);
  if (raw instanceof Text) {
    finite = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(raw.text);
    if (finite) value = Number(raw.text);
    else if (/^[+-]?inf(inity)?$/i.test(raw.text)) value = raw.text.startsWith("-") ? -Infinity : Infinity;
    else if (/^nan$/i.test(raw.text)) value = Number.NaN;
  } else if (typeof raw === "bigint") value = Number(raw);
  if (typeof value !== "number") return new Wrong("must be a number", { got: raw });
  const narrow = option.kind === "float32";
  if (finite && !Number.isFinite(narrow ? Math.fround(value) : value)) {
    return new Wrong(`must fit a ${option.kind ?? "float64"}`, { got: raw });
  }
  if (finite && Math.abs(value) > Number.MAX_SAFE_INTEGER && isRounded(raw, value)) {
    return new Wrong("is an integer that a float64 would round; write it with .0 if that will do", {});
  }
  const wrong = outOfBounds(option, value, raw);
  if (wrong) return wrong;
  const onOpenEnd = (bound: unknown) => bound !== undefined && Math.fround(Number(bound)) === Math.fround(value);
  if (narrow && (onOpenEnd(option.exclusiveMin) || onOpenEnd(option.exclusiveMax))) {
    return new Wrong(`must be ${describeBounds(option)} as a float32`, { got: raw });
  }
  return value;
}

/** An option's bounds in words, or nothing if it has none. */
export function describeBounds({ min, max, exclusiveMin, exclusiveMax }: Partial<Record<BoundName, unknown>>): string {
  const bounds = { "at least": min, above: exclusiveMin, "at most": max, below: exclusiveMax };
  return Object.entries(bounds)
    .flatMap(([words, bound]) => (bound === undefined ? [] : `${words} ${bound}`))
    .join(" and ");
}

type BoundName = "min" | "max" | "exclusiveMin" | "exclusiveMax";

function outOfBounds(option: Option, value: number | bigint, raw: unknown): Wrong | undefined {
  const { min, max, exclusiveMin, exclusiveMax, choices } = option;
  const within =
    (min === undefined || value >= min) &&
    (max === undefined || value <= max) &&
    (exclusiveMin === undefined || value > exclusiveMin) &&
    (exclusiveMax === undefined || value < exclusiveMax);
  // The number itself is quoted, so that the message is the same for a command line and for JSON.
  const got = typeof value === "bigint" || Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : raw;
  if (!within) return new Wrong(`must be ${describeBounds(option)}`, { got });
  if (!choices || choices.some((choice) => String(choice) === String(value))) return undefined;
  return new Wrong(`must be one of ${choices.join(", ")}`, { got });
}

/** Whether an integer has lost digits. A large double is printed as its shortest digits and zeros, which is no loss. */
function isRounded(raw: unknown, double: number): boolean {
  const integer = raw instanceof Text && /^[+-]?\d+$/.test(raw.text) ? BigInt(raw.text) : raw;
  if (typeof integer !== "bigint") return false;
  const shortest = double.toExponential().replace(/\.|e.*/g, "");
  return BigInt(double) !== integer && String(integer).replace(/0+$/, "") !== shortest;
}
