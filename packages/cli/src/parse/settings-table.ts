import type { Option } from "../define/option.js";

/** What a declaration may say: each setting with its type, which is empty if any will do. */
export type Fields = Readonly<Record<string, string>>;

const [text, flag, list, record, action] = ["string", "boolean", "array", "object", "function"] as const;
const bound = "number or bigint";
const schema = "object or function";
const bounds = { min: bound, max: bound, exclusiveMin: bound, exclusiveMax: bound };
const numeric = { ...bounds, kind: text, choices: list };
const collection = { inner: "", optional: flag, minItems: "number", maxItems: "number" };

/** The settings of every option. */
export const optionFields: Fields = {
  type: text,
  help: text,
  required: flag,
  default: "",
  nullable: flag,
  short: text,
  env: text,
  positional: flag,
  hidden: flag,
  sensitive: flag,
  deprecated: "boolean or string",
  switch: text,
  schema,
};

/** The further settings of each type of option. */
export const fieldsByType: Record<Option["type"], Fields> = {
  string: { choices: list },
  integer: numeric,
  number: numeric,
  flag: { optional: flag },
  count: bounds,
  path: { exists: flag, file: flag, directory: flag, readable: flag, writable: flag, absent: flag, dash: flag },
  list: collection,
  map: collection,
  schema: {},
};

/** The settings of a command or a program. */
export const commandFields: Fields = {
  summary: text,
  description: text,
  aliases: list,
  hidden: flag,
  input: record,
  exclusive: list,
  alternates: record,
  examples: list,
  effect: text,
  dryRun: flag,
  output: schema,
  stream: flag,
  heartbeat: flag,
  validate: action,
  render: action,
  run: action,
  load: action,
  commands: "object or function",
  delegate: action,
  name: text,
  version: text,
  mode: text,
  invocation: text,
  close: action,
};

/** Settings that the builders fill in, which nobody need be told of. */
export const internalFields: readonly string[] = ["type", "inner", "load"];
