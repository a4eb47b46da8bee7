import { existsSync } from "node:fs";
import { isRecord, KitError, type ProgramDescription, parseJson, parseJsonInput } from "@kit/contract";
import type { HandlerOf } from "../define/command.js";
import type { Context } from "../define/context.js";
import { launcherOf } from "../describe/executable.js";
import { findServer } from "../mcp/client/config.js";
import { maxInputBytes, readText } from "../parse/read-text.js";
import { loadSpawn } from "../processes/index.js";
import { labelOf, type Runner, type Sample, successFault } from "../testing/command-rules.js";
import { Conformance, runLimit } from "../testing/conform.js";
import { documentFault } from "../testing/document-rules.js";
import { Findings } from "../testing/findings.js";
import type { conform } from "./mcp-commands.js";

/** The handler of `kit conform`. */
export const run: HandlerOf<typeof conform> = async ({ program, args, samples, server, prefix, skip }, ctx) => {
  const [file, ...script] = launcherOf(program, ctx.cwd);
  if (script[0] && !existsSync(script[0])) throw notFound(program);
  const first = [...script, ...args];
  const variables = Object.entries({ ...ctx.env, KIT_OUTPUT: "json" }).filter(
    ([name]) => !name.endsWith("_ERROR_FORMAT"),
  );
  const env = Object.fromEntries(variables) as Record<string, string>;
  const runner = runnerOf(file, first, env, ctx);

  const described = await runner(["--schema"]);
  const gate = new Findings();
  gate.check(
    "schema",
    "--schema",
    successFault(described) ?? (await documentFault("programDescription", described.stdout)),
  );
  gate.conclude(program, false);
  const description = parseJson(described.stdout) as unknown as ProgramDescription;
  env[description.capabilities.error_format_env] = "json";

  const conformance = new Conformance(
    {
      description,
      run: runner,
      entry: (word) => ({ command: file, args: [...first, word], env }),
      samples: await readSamples(samples),
      mounted: server === undefined ? undefined : { entry: await findServer(server, ctx), prefix, skip },
    },
    ctx,
  );
  await conformance.run();
  const { findings, commands, ran, unstable, serves } = conformance;
  findings.conclude(program, false);
  return {
    program: description.program.name,
    conforms: true,
    checks: findings.checks + gate.checks,
    commands: commands.length,
    mcp: serves,
    unsampled: commands.map(labelOf).filter((label) => !ran.has(label)),
    unstable: [...unstable],
  };
};

function runnerOf(
  file: string,
  first: readonly string[],
  env: Record<string, string>,
  { cwd, signal }: Context,
): Runner {
  return async (argv) => {
    const spawn = await loadSpawn();
    const deadline = AbortSignal.timeout(runLimit * 1000);
    const child = spawn(file, [...first, ...argv], {
      cwd,
      env,
      signal: AbortSignal.any([signal, deadline]),
      killSignal: "SIGKILL",
    });
    child.stdin?.on("error", () => {}).end();
    const printed = { stdout: "", stderr: "" };
    try {
      const exitCode = await new Promise<number>((resolve, reject) => {
        child.on("error", reject).on("close", (status) => resolve(status ?? -1));
        // The signal no longer fails a child that has exited, though something that it started may hold its pipes.
        deadline.addEventListener("abort", reject);
        for (const name of ["stdout", "stderr"] as const) {
          child[name]?.setEncoding("utf8").on("data", (text: string) => {
            printed[name] += text;
            if (printed[name].length > maxInputBytes) reject({ code: "too much output" });
          });
        }
      });
      return { exitCode, ...printed };
    } catch (thrown) {
      child.kill("SIGKILL");
      for (const stream of child.stdio) stream?.destroy();
      if (deadline.aborted) return { ...printed, exitCode: -1, stderr: `${printed.stderr}\nNo end in ${runLimit} s` };
      const { code } = thrown as NodeJS.ErrnoException;
      throw code === "ENOENT"
        ? notFound(file)
        : new KitError("FILE_ERROR", `The program ${file} cannot be run (${code})`);
    }
  };
}

async function readSamples(file: string | undefined): Promise<Map<string, Sample>> {
  const content = file ? parseJsonInput(await readText(file, file), file) : {};
  const isSample = (value: unknown) =>
    isRecord(value) || (Array.isArray(value) && value.every((word) => typeof word === "string"));
  if (isRecord(content) && Object.values(content).every(isSample))
    return new Map(Object.entries(content as Record<string, Sample>));
  throw new KitError(
    "INVALID_CONFIG",
    `${file} must give each command's words an input object or a list of arguments`,
    { details: { file } },
  );
}

function notFound(program: string): KitError {
  return new KitError("FILE_NOT_FOUND", `The program ${program} was not found`, { details: { program } });
}
