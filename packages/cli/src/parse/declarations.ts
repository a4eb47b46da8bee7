import { isRecord, KitError } from "@kit/contract";
import type { Command, Commands } from "../define/command.js";
import type { Option } from "../define/option.js";
import { Wrong } from "./raw.js";
import { didYouMean } from "./suggest.js";
import { checkValue } from "./values.js";

const common = "type help required default nullable short env positional hidden sensitive deprecated switch schema";
const bounds = "min max exclusiveMin exclusiveMax";
const settings: Record<Option["type"], string> = {
  string: "choices",
  integer: `${bounds} kind choices`,
  number: `${bounds} kind choices`,
  flag: "optional",
  count: bounds,
  path: "exists file directory readable writable absent dash",
  list: "inner optional minItems maxItems",
  map: "inner optional minItems maxItems",
  schema: "",
};
const commandFields =
  "summary description aliases hidden input exclusive alternates examples effect dryRun output stream heartbeat " +
  "validate render run load commands delegate name version mode invocation close";

/** Refuses a declaration. `where` names the command or option. */
export function wrongDeclaration(where: string, reason: string, hint = ""): never {
  throw new KitError("INVALID_DEFINITION", `${where} ${reason}`, { hint });
}

/** Checks what a command says about itself. */
export function checkCommand(command: Command, where: string): void {
  if (!isRecord(command as unknown)) wrongDeclaration(where, "is not a command");
  checkFields(command, commandFields, where);
  const { summary, run, load, commands, delegate, effect } = command;
  if (typeof summary !== "string") wrongDeclaration(where, "has no summary");
  if ([run, load, commands, delegate].filter(Boolean).length !== 1) {
    wrongDeclaration(where, "must have exactly one of run, commands and delegate");
  }
  if (effect !== undefined && !["read", "idempotent", "write", "destructive"].includes(effect)) {
    wrongDeclaration(where, `has the unknown effect "${effect}"`);
  }
}

/** Checks the names and aliases of a group's commands. */
export function checkNames(commands: Commands, where: string): void {
  let aliases: Set<string> | undefined;
  for (const name in commands) {
    if (name === "" || name[0] === "-") wrongDeclaration(where, `has a command named "${name}"`);
    const own = commands[name]?.aliases;
    if (!own) continue;
    aliases ??= new Set();
    for (const alias of own) {
      if (aliases.has(alias) || Object.hasOwn(commands, alias))
        wrongDeclaration(where, `has two commands named ${alias}`);
      aliases.add(alias);
    }
  }
}

/** Checks one option, its default and its choices included. */
export function checkOption(option: Option, where: string): void {
  if (!Object.hasOwn(settings, option?.type)) wrongDeclaration(where, "was not made with opt");
  checkFields(option, `${common} ${settings[option.type]}`, where);
  const reason = contradiction(option);
  if (reason) wrongDeclaration(where, reason);
  if (option.inner) checkOption(option.inner, `An item of ${where.replace(/^./, (first) => first.toLowerCase())}`);
  const { choices = [], ...open } = option;
  for (const choice of choices) {
    const checked = checkValue(open, choice, undefined);
    if (checked instanceof Wrong) wrongDeclaration(where, `has a choice that ${checked.reason}`);
  }
  const checked = option.default === undefined ? undefined : checkValue(option, option.default, undefined);
  if (checked instanceof Wrong) wrongDeclaration(where, `has a wrong default: it ${checked.reason}`);
}

function contradiction(option: Option): string | false {
  const { type, kind, short, positional, inner, exclusiveMin, exclusiveMax } = option;
  const [low, high] = [option.min ?? exclusiveMin ?? -Infinity, option.max ?? exclusiveMax ?? Infinity];
  const kinds = type === "integer" ? /^int(8|16|32|64)$/ : /^float(32|64)$/;
  if (option.required && option.default !== undefined) return "is required, and so cannot have a default";
  if (kind !== undefined && !kinds.test(kind)) return `has the unknown kind "${kind}"`;
  if (short !== undefined && !/^[A-Za-z]$/.test(short)) return "must have one letter as its short flag";
  if (positional && (short || type === "flag" || type === "count")) return "is a flag, and so cannot be a positional";
  if (!(low <= high) || (low === high && (exclusiveMin ?? exclusiveMax) !== undefined)) return "has an empty range";
  if ((option.minItems ?? 0) > (option.maxItems ?? Infinity)) return "has minItems above maxItems";
  if (option.choices?.length === 0) return "has no choices";
  if (option.absent && (option.exists || option.file || option.directory || option.readable)) {
    return "cannot both exist and be absent";
  }
  if (option.file && option.directory) return "cannot be both a file and a directory";
  if (type === "schema" && Object(option.schema) !== option.schema) return "has no schema";
  const nested = !inner || inner.inner || inner.type === "count";
  return (type === "list" || type === "map") && !!nested && "must hold single values; use opt.schema for deeper ones";
}

function checkFields(declared: object, known: string, where: string): void {
  for (const field in declared) {
    if (` ${known} `.includes(` ${field} `)) continue;
    wrongDeclaration(where, `has the unknown setting "${field}"`, didYouMean(field, known.split(" ")).hint);
  }
}
