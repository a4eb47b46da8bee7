import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { command, type InputOf, invoke, opt } from "@kit/cli";
import { type ErrorBody, isRecord, KitError } from "@kit/contract";
import type { ReportSummary } from "@kit/csv-quality-report";
import { type CheckedRequest, checkRequest, languages, requestOptions } from "@kit/csv-quality-report/request";

type Names = Pick<InputOf<typeof requestOptions>, "file" | "employees" | "regions">;

/** Runs the whole skill. */
export const report = command({
  summary: "Write a quality report on a CSV file, or on synthetic records",
  description:
    "With no endpoint or model named, no socket is opened and the report has no interpretation. -o saves a copy of the report.",
  input: {
    ...requestOptions,
    language: opt.choice(languages, { help: "Language of the report; the locale's if left out" }),
    endpoint: opt.string({ help: "An OpenAI-compatible server to interpret the profile, or FLOWSCRIPT_ENDPOINT" }),
    model: opt.string({ help: "The model's name, or FLOWSCRIPT_MODEL" }),
    model_timeout: opt.number({ help: "Seconds to wait for the model", exclusiveMin: 0 }),
    work_dir: opt.path({ help: "The folder that keeps the runs; $KIT_HOME/csv-report if left out" }),
    run_id: opt.string({ help: "A name for this run" }),
  },
  exclusive: [
    ["file", "employees"],
    ["file", "regions"],
    ["file", "record_count"],
    ["file", "seed"],
  ],
  examples: [
    "csv-report report --file sales.csv --group-by region --start-date 2025-01-01",
    "csv-report report --employees Alice --employees Bob --regions East --language zh",
  ],
  // The skill would hand a senseless request to an agent. Here it is a mistake on the command line, and makes no run.
  async validate({ file, employees, regions, group_by, start_date, end_date, language }) {
    const input = skillInput({ file, employees, regions, group_by, start_date, end_date, language });
    const { state, message = "" } = (await invoke(checkRequest, input)) as CheckedRequest;
    if (state !== "valid") throw new KitError("INVALID_VALUE", message);
  },
  async run({ language, endpoint, model, model_timeout, work_dir, run_id, ...request }, ctx) {
    const [{ runSkill }, { kitHome }] = await Promise.all([import("@kit/flow"), import("@kit/cli/json-schema")]);
    const skill = dirname(fileURLToPath(import.meta.resolve("@kit/csv-quality-report/package.json")));
    // A run's folder is beside a copy of the skill, which has no place among the user's own files.
    const workDir = work_dir ?? join(kitHome(ctx.env), "csv-report");
    const result = await runSkill(skill, {
      input: skillInput(request),
      language,
      endpoint,
      model,
      modelTimeout: model_timeout,
      workDir,
      runId: run_id,
      cwd: ctx.cwd,
      env: ctx.env,
      signal: ctx.signal,
    });
    if (result.failure) throw explain(result.failure, skill, workDir, result.work_dir);
    const summary = result.output as unknown as ReportSummary;
    if (ctx.wantsArtifact) ctx.artifact(await readFile(summary.report), "text/markdown");
    return { ...summary, run_id: result.run_id };
  },
  render: ({ report, rows, columns, findings: { high, medium, low }, interpretation }) =>
    [
      `Rows: ${rows}. Columns: ${columns}. Findings: ${high} high, ${medium} medium, ${low} low.`,
      `Interpretation: ${interpretation === "absent" ? "none, since no --endpoint or --model was given" : interpretation.replace("_", " ")}.`,
      `Report: ${report}`,
    ].join("\n"),
});

/** What was given, with sample names where there is neither a file nor names. */
function skillInput<Request extends Names>({ employees, regions, ...request }: Request): Record<string, unknown> {
  const names = request.file === undefined && {
    employees: employees.length > 0 ? employees : ["Alice", "Bob", "Chen"],
    regions: regions.length > 0 ? regions : ["East", "West"],
  };
  return Object.fromEntries(Object.entries({ ...request, ...names }).filter(([, value]) => value !== undefined));
}

/** A fallback is addressed to an agent. This program's user is better served by the fault that caused it. */
function explain(failure: ErrorBody, skill: string, workDir: string, copy: string | undefined): KitError {
  const { cause, ...rest } = failure.details;
  // The paths in the details are relative to the copy.
  const details = { ...rest, skill: copy ?? skill };
  if (failure.code === "FALLBACK" && isRecord(cause)) {
    return KitError.fromBody({ ...(cause as unknown as ErrorBody), details });
  }
  const place = `--skill ${JSON.stringify(skill)} --work-dir ${JSON.stringify(workDir)}`;
  return KitError.fromBody({ ...failure, hint: failure.hint.replace("--skill DIR", () => place), details });
}
