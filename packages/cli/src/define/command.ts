import type { Effect } from "@kit/contract";
import type { Context, Env, OutputMode } from "./context.js";
import type { InputOf, Options, Schema } from "./option.js";

const brand = Symbol.for("kit.command");

type NoOptions = Record<never, never>;
type Rendered<Result> = Awaited<Result> extends infer R ? (R extends AsyncIterable<infer Item> ? Item[] : R) : never;

/** What a command says about itself, whatever it does. */
interface About<O extends Options> {
  /** One line. */
  summary: string;
  /** More than the summary, for help and for agents. */
  description?: string;
  aliases?: readonly string[];
  hidden?: boolean;
  /** Its options. Those of a program or a group reach every command beneath it. */
  input?: O;
  /** Sets of keys of which at most one may be given, or exactly one if the set is `required`. */
  exclusive?: readonly (
    | readonly NoInfer<keyof O & string>[]
    | { keys: readonly NoInfer<keyof O & string>[]; required?: boolean }
  )[];
  /** Flags, by key, that do something else in place of the command. No value is required or checked for them. */
  alternates?: Readonly<Record<string, Alternate>>;
  /** Whole command lines. */
  examples?: readonly string[];
}

/** Something that a flag does in place of its command. */
export interface Alternate {
  help: string;
  run(ctx: Context): unknown;
}

/** A command that does something, without its handler. */
export interface CommandSpec<O extends Options = Options, Result = unknown> extends About<O> {
  /** What it does to the world. The default is `write`. A `destructive` command needs `--yes`. */
  effect?: Effect;
  /** Says that the handler honours `ctx.dryRun`. Otherwise `--dry-run` is refused. */
  dryRun?: boolean;
  /** The schema of the result, or of each record of a stream. It is enforced. */
  output?: Schema;
  /** Says that the result is a stream of records. A handler that is an async generator need not. */
  stream?: boolean;
  /** False for a command that waits by design, such as a server. */
  heartbeat?: boolean;
  /** Checks relations between values, under `--check` too. It throws `KitError` and has no effects. */
  validate?(input: InputOf<O>): void | Promise<void>;
  /** The result as text, for `--human`. A stream is given as an array. */
  render?(result: Rendered<Result>): string | Promise<string>;
}

/** Does a command's work. It returns a value or an async iterable, or throws `KitError`. */
export type Handler<Input, Result = unknown> = (input: Input, ctx: Context) => Result;

/** The handler of a lazy command, typed from its declaration: `const run: HandlerOf<typeof build> = …`. */
export type HandlerOf<C extends { input?: Options }> = Handler<InputOf<NonNullable<C["input"]>>>;

/** What is known before a command line has been read to its end. */
export interface Surroundings {
  readonly cwd: string;
  readonly env: Env;
  readonly signal: AbortSignal;
}

/** Commands by name. */
export type Commands = Readonly<Record<string, Command>>;

/** A command with its handler. */
export interface ActionSpec<O extends Options, Result> extends CommandSpec<O, Result> {
  run(input: InputOf<O>, ctx: Context): Result;
  /** Commands that can be named in place of running this one. Its options do not reach them. */
  commands?: GroupSpec<O>["commands"];
  delegate?: never;
}

/** A command that only holds others. They may be promised, or come from a function that is called when they are needed. */
export interface GroupSpec<O extends Options> extends About<O> {
  commands: Commands | Promise<Commands> | ((surroundings: Surroundings) => Commands | Promise<Commands>);
  run?: never;
  delegate?: never;
}

/** A command that reads its own positionals, then hands the rest of the command line to another program. */
export interface DelegateSpec<O extends Options> extends About<O> {
  delegate(input: InputOf<O>, surroundings: Surroundings): Program | Promise<Program>;
  run?: never;
  commands?: never;
}

/** A declared command. It is plain data, so one made by another copy of this package works too. */
export interface Command<O extends Options = Options> extends Omit<CommandSpec, "input" | "validate" | "render"> {
  input?: O;
  validate?(input: never): void | Promise<void>;
  render?(result: never): string | Promise<string>;
  run?(input: never, ctx: Context): unknown;
  load?(): Promise<object>;
  declare?(surroundings: Surroundings): Command | Promise<Command>;
  commands?: Exclude<GroupSpec<Options>["commands"], Promise<Commands>>;
  delegate?(input: never, surroundings: Surroundings): Program | Promise<Program>;
}

/** What a program says besides what a command does. */
export interface ProgramSettings {
  name: string;
  version: string;
  /** The output mode when neither a flag nor `KIT_OUTPUT` names one. The default is `json`. */
  mode?: OutputMode;
  /** What is typed to start it, for help and the skill, if not its name. */
  invocation?: string;
  /** Called when a command line has been dealt with, however it ended: the place to drop a connection. */
  close?(): void | Promise<void>;
}

/** A declared program: a named command, which usually holds others. */
export interface Program<O extends Options = Options> extends Command<O>, ProgramSettings {}

type Spec<O extends Options, Result> = ActionSpec<O, Result> | GroupSpec<O> | DelegateSpec<O>;

/** Declares a command, or a group of them. The declaration is checked when the command is first used or described. */
export function command<O extends Options = NoOptions, Result = unknown>(spec: Spec<O, Result>): Command<O> {
  return branded(spec);
}

/** Declares a program: a group of `commands`, one command with `input` and `run`, or both. */
export function program<O extends Options = NoOptions, Result = unknown>(
  spec: Spec<O, Result> & ProgramSettings,
): Program<O> {
  return branded(spec);
}

/** Declares a command whose handler is loaded only when it runs. The module exports it as `run`, or by default. */
export function lazy<O extends Options = NoOptions>(spec: CommandSpec<O>, load: () => Promise<object>): Command<O> {
  return branded({ ...spec, load });
}

/** Stands for a command whose declaration has to be fetched. That happens only when it is run, listed or described. */
export function deferred(declare: (surroundings: Surroundings) => Command | Promise<Command>): Command {
  return branded({ summary: "", declare });
}

/** Whether a value was made by `command`, `lazy`, `deferred` or `program`, of this copy of the package or another. */
export function isCommand(value: unknown): value is Command {
  return typeof value === "object" && value !== null && brand in value;
}

/** Whether a command has a handler, and so is more than a way to others. */
export function runs(command: Command): boolean {
  return Boolean(command?.run ?? command?.load);
}

function branded<Declared>(spec: object): Declared {
  const declared: { commands?: unknown; [brand]: true } = { ...spec, [brand]: true };
  const { commands } = declared;
  if (commands instanceof Promise) {
    // Its failure is reported by the call that needs these commands.
    commands.catch(() => {});
    declared.commands = () => commands;
  }
  return declared as Declared;
}
