import { type CommandDescription, isRecord, KitError, type OptionDescription, toJson } from "@kit/contract";
import { isFlag } from "../parse/flags.js";
import { inputsOf } from "./input-schema.js";
import { isBare } from "./wording.js";

/**
 * The arguments that give a described command exactly this input, an object by `key`. They follow the command's name.
 * With `masked`, each sensitive value is `***`. It throws `INVALID_VALUE` for what no command line can say.
 */
export function argumentsFor(
  command: Pick<CommandDescription, "options" | "positionals">,
  input: Readonly<Record<string, unknown>>,
  masked = false,
): string[] {
  const flags: string[] = [];
  const positionals: string[] = [];
  let gap: OptionDescription | undefined;
  for (const option of inputsOf(command)) {
    const value = Object.hasOwn(input, option.key) ? input[option.key] : undefined;
    if (option.switch) {
      if (value !== undefined) for (const word of flagWords(option, value, masked)) flags.push(word);
    } else if (value === undefined) gap ??= option;
    else {
      const texts = textsOf(option, value, masked);
      // A later positional can only be reached by giving the earlier ones.
      if (gap && texts.length > 0) throw unsayable(option, `without ${gap.key}, which comes before it`);
      const lost =
        value === null ? !option.json : texts.length === 0 && (option.default !== undefined || option.envvar);
      if (lost) throw unsayable(option, "empty or null");
      for (const text of texts) positionals.push(text);
    }
  }
  return positionals.some(isFlag) ? [...flags, "--", ...positionals] : [...flags, ...positionals];
}

function flagWords(option: OptionDescription, value: unknown, masked: boolean): string[] {
  const flag = option.switch as string;
  const negated = `--no-${flag.slice(2)}`;
  const isJsonValue = option.json && !option.action;
  if (value === null && !isJsonValue) return [isBare(option) ? `${flag}=null` : negated];
  if (typeof value === "boolean" && isBare(option)) return [value ? flag : negated];
  const texts = textsOf(option, value, masked);
  // Where null is allowed, that is what the negated flag stands for.
  if (texts.length === 0 && [option.value.type].flat().includes("null")) throw unsayable(option, "empty");
  if (texts.length === 0) return [negated];
  return texts.flatMap((text) => (isBare(option) || isFlag(text) ? `${flag}=${text}` : [flag, text]));
}

function textsOf(option: OptionDescription, value: unknown, masked: boolean): string[] {
  const textOf = (item: unknown) => {
    if (masked && option.sensitive) return "***";
    if (option.json) return toJson(item);
    const text = Object.is(item, -0) ? "-0" : String(item);
    if (text.includes("\0") || !text.isWellFormed()) throw unsayable(option, "with a NUL or half a character in it");
    return text;
  };
  if (option.action === "append" && Array.isArray(value)) return value.map(textOf);
  if (option.action === "map" && isRecord(value))
    return Object.entries(value).map(([key, item]) => `${key}=${textOf(item)}`);
  return [textOf(value)];
}

function unsayable({ key, switch: flag }: OptionDescription, how: string): KitError {
  return new KitError("INVALID_VALUE", `A command line cannot give ${key} ${how}`, {
    argument: flag ?? key,
    hint: "Give the input with --from-json.",
  });
}
