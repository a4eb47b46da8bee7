import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { resolve } from "node:path";
import {
  type CommandDescription,
  isRecord,
  type Json,
  KitError,
  type ProgramDescription,
  parseErrorEnvelope,
  parseJson,
} from "@kit/contract";
import type { Env } from "../define/context.js";
import { reasonOf } from "../invoke/stop.js";
import { nodeModule } from "../node-module.js";
import { readText } from "../parse/read-text.js";

/** Where and how to start a program. */
export interface ExecutableOptions {
  cwd: string;
  /** The whole environment. Its `PATH` finds a bare name. */
  env: Env;
  signal?: AbortSignal | undefined;
  /** In seconds. The default is 30. */
  timeout?: number | undefined;
}

/** The file to start for a program, and the arguments that come first. A JavaScript file runs under this Node. */
export function launcherOf(program: string, cwd: string): [file: string, ...args: string[]] {
  const isScript = /\.[cm]?js$/.test(program);
  if (isScript) return [process.execPath, resolve(cwd, program)];
  return [/[\\/]/.test(program) ? resolve(cwd, program) : program];
}

/** Runs a program for a short answer, and gives the JSON that it prints. Its own error envelope is thrown as it is. */
export async function askExecutable(program: string, args: readonly string[], options: ExecutableOptions, input = "") {
  const { cwd, env, timeout = 30 } = options;
  const [file, ...first] = launcherOf(program, cwd);
  const asked = [program, ...args.slice(0, 1 + args.findIndex((word) => word.startsWith("-")))].join(" ");
  const notFound = new KitError("FILE_NOT_FOUND", `The program ${program} was not found`, { details: { program } });
  if (first[0] && !nodeModule("node:fs").existsSync(first[0])) throw notFound;
  const spawn = await (await import("../processes/index.js")).loadSpawn();
  const deadline = AbortSignal.timeout(timeout * 1000);
  const signal = AbortSignal.any(options.signal ? [deadline, options.signal] : [deadline]);
  const child = spawn(file, [...first, ...args], {
    cwd,
    env: { ...env, KIT_OUTPUT: "json" },
    signal,
    killSignal: "SIGKILL",
    windowsHide: true,
  }) as ChildProcessWithoutNullStreams;
  child.stdin.on("error", () => {}).end(input);
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text) => {
    stderr = (stderr + text).slice(-(2 ** 20));
  });
  try {
    const ended = new Promise((done, fail) => child.on("close", done).on("error", fail));
    const [status, stdout] = await Promise.all([ended, readText(child.stdout, `The output of ${asked}`)]);
    if (status === 0) return parseJson(stdout, `The output of ${asked}`);
    const envelope = parseErrorEnvelope(stderr);
    if (envelope) throw KitError.fromBody(envelope.error);
    const details = { program, exit_code: status, stderr: stderr.slice(-2000) };
    throw new KitError("INVALID_DEFINITION", `${asked} failed with status ${status}`, { details });
  } catch (thrown) {
    child.kill("SIGKILL");
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
    if (options.signal?.aborted) throw reasonOf(options.signal);
    if (deadline.aborted) throw new KitError("TIMEOUT", `${asked} gave no answer in ${timeout} s`);
    if (thrown instanceof KitError) throw thrown;
    const { code } = thrown as NodeJS.ErrnoException;
    throw code === "ENOENT"
      ? notFound
      : new KitError("FILE_ERROR", `The program ${program} cannot be started (${code})`);
  }
}

/** Asks any executable for `--schema`. */
export function readDescription(program: string, options: ExecutableOptions): Promise<ProgramDescription>;
/** Asks any executable for `COMMAND… --schema`. The program's own options are not in the answer. */
export function readDescription(
  program: string,
  options: ExecutableOptions,
  command: readonly [string, ...string[]],
): Promise<CommandDescription>;
export async function readDescription(program: string, options: ExecutableOptions, command: readonly string[] = []) {
  const answer = await askExecutable(program, [...command, "--schema"], options);
  const head = command.length > 0 || !isRecord(answer) ? answer : answer.program;
  if (!isRecord(answer) || !isRecord(head) || typeof head.name !== "string") throw notADescription(program);
  head.description ??= "";
  complete(answer, program);
  return answer as unknown as ProgramDescription | CommandDescription;
}

/** Checks the shape of a description, and fills in what one from another framework, such as FLAP, lacks. */
function complete(command: Record<string, Json>, program: string): void {
  const list = (name: string) => {
    const items = command[name] ?? [];
    if (!Array.isArray(items) || !items.every((item) => isRecord(item))) throw notADescription(program);
    return items;
  };
  for (const [at, option] of [...list("positionals"), ...list("options")].entries()) {
    option.key ??= String(option.switch ?? option.name ?? `argument${at + 1}`).replace(/^-+/, "");
    option.help ??= "";
    option.value ??= {};
    if (typeof option.key !== "string" || !isRecord(option.value)) throw notADescription(program);
  }
  for (const set of list("exclusive_sets")) if (!Array.isArray(set.switches)) throw notADescription(program);
  for (const child of list("commands")) {
    if (typeof child.name !== "string") throw notADescription(program);
    child.description ??= "";
    complete(child, program);
  }
  if (list("commands").length === 0 && !command.delegates) command.effect ??= "write";
}

function notADescription(program: string): KitError {
  return new KitError("INVALID_DEFINITION", `${program} --schema did not print a description`, {
    details: { program },
  });
}
