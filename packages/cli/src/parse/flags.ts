import { builtinFlags, builtinSlot } from "./builtin-flags.js";
import type { Signature, Slot } from "./slots.js";
import { suggest } from "./suggest.js";

/** Whether a word is a flag. A lone `-`, a negative number and text such as `- item` are not. */
export function isFlag(word: string): boolean {
  return word[0] === "-" && (word[1] === "-" || !/^-([\d.\s]|$|inf(inity)?$)/i.test(word));
}

/** The option that a flag names, and whether as `--no-NAME`. A command's own comes before a built-in. */
export function lookUp(flag: string, { flags }: Signature): { slot?: Slot | undefined; negated?: boolean } {
  const slot = flags.get(flag) ?? builtinSlot(flag);
  if (slot || !flag.startsWith("--no-")) return { slot };
  const base = flags.get(`--${flag.slice(5)}`);
  const negatable = base && (base.option.type === "flag" || base.option.nullable || base.option.inner);
  return negatable ? { slot: base, negated: true } : {};
}

/** Whether a flag takes the next word as its value. Undefined for an unknown flag. */
export function takesValue(flag: string, signature: Signature): boolean | undefined {
  const { slot, negated } = lookUp(flag, signature);
  return slot && !negated && slot.option.type !== "flag" && slot.option.type !== "count";
}

/** The long flags that a caller may be told of. */
export function longFlags({ flags }: Signature): string[] {
  return [...flags, ...builtinFlags].flatMap(([flag, { option }]) => (flag[1] === "-" && !option.hidden ? flag : []));
}

/** The flags in one word, and where a value that is joined to the last of them starts (0 if there is none). */
export function splitFlag(word: string, signature: Signature): { names: string[]; offset: number } {
  const equals = word.indexOf("=");
  const whole = { names: [equals < 0 ? word : word.slice(0, equals)], offset: equals + 1 };
  if (word[1] === "-") return whole;
  const names: string[] = [];
  for (let at = 1; at < word.length; at++) {
    const flag = `-${word[at]}`;
    names.push(flag);
    if (at + 1 === equals) return { names, offset: at + 2 };
    if (at + 1 === word.length || takesValue(flag, signature) === false) continue;
    // `-name` and `-out` are long flags short of a dash, not `-n ame` and `-o ut`. They are left whole, to be refused.
    const isSlip =
      /[a-z]/.test(word[at + 1] as string) &&
      ((flag === "-o" && !signature.flags.has(flag)) ||
        suggest(whole.names[0] as string, longFlags(signature)).length > 0);
    return isSlip ? whole : { names, offset: at + 1 };
  }
  return { names, offset: 0 };
}
