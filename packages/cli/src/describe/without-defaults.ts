import type { Context } from "../define/context.js";
import { switchOf } from "../define/names.js";
import type { Options } from "../define/option.js";

/** The values of `options` that the caller gave. A tool or a skill fills in its own defaults, and may tell them from given values. */
export function withoutDefaults(
  values: Record<string, unknown>,
  options: Options,
  ctx: Context,
): Record<string, unknown> {
  const hasDefaults = Object.values(options).some((option) => option.default !== undefined);
  const filled = hasDefaults ? ctx.manifest.values.filter(({ source }) => source === "default") : [];
  const flags = new Set(filled.map(({ name }) => name));
  // The rest of the input is that of the program around the command.
  const isSent = (key: string) => Object.hasOwn(options, key) && !flags.has(switchOf(key, options[key]));
  return Object.fromEntries(Object.entries(values).filter(([key, value]) => value !== undefined && isSent(key)));
}
