/** A JSON Schema object. */
export type JsonSchema = Record<string, unknown>;

/** What running a command does to the world. */
export type Effect = "read" | "idempotent" | "write" | "destructive";

/** One option or positional of a command. */
export interface OptionDescription {
  /** Its name in JSON input. */
  key: string;
  /** Its flag. A positional has none. */
  switch?: string;
  help: string;
  required: boolean;
  /** The JSON Schema of its value. */
  value: JsonSchema;
  /** False when the schema accepts anything. */
  typed: boolean;
  default?: unknown;
  envvar?: string;
  short?: string;
  sensitive?: boolean;
  deprecated?: string | boolean;
}

/** Options of which at most one, or exactly one, may be given. */
export interface ExclusiveSet {
  switches: string[];
  required: boolean;
}

/** One command, as `PROGRAM COMMAND --schema` prints it. Empty lists are left out. */
export interface CommandDescription {
  name: string;
  description: string;
  aliases?: string[];
  effect?: Effect;
  dry_run?: boolean;
  options?: OptionDescription[];
  positionals?: OptionDescription[];
  exclusive_sets?: ExclusiveSet[];
  /** The JSON Schema of its result. */
  output?: JsonSchema;
  examples?: string[];
  commands?: CommandDescription[];
}

/** What `PROGRAM --schema` prints. */
export interface ProgramDescription {
  schema_version: 1;
  program: { name: string; version: string; description: string };
  capabilities: { schema: boolean; check: boolean; dry_run: boolean; error_format_env: string };
  /** The meaning of each error code. */
  errors: Record<string, string>;
  /** Set when the program is itself one command. */
  effect?: Effect;
  output?: JsonSchema;
  options: OptionDescription[];
  positionals: OptionDescription[];
  exclusive_sets: ExclusiveSet[];
  commands: CommandDescription[];
}
