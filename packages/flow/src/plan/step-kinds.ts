import { referencesOf } from "./condition.js";
import type { FlowDraft } from "./draft.js";
import { readExpression, readText, type Site } from "./expression.js";
import type { Fields } from "./fields.js";
import { limits } from "./limits.js";
import { normalisePath } from "./sources.js";
import { didYouMean } from "./spelling.js";
import { isName } from "./steps.js";
import type { CallTarget, Expression, Language, Position, Step, StepBase } from "./types.js";
import type { Leaf, Tree } from "./yaml-tree.js";

/** What reading one step's own keys needs. */
export interface StepReader {
  base: StepBase;
  fields: Fields;
  draft: FlowDraft;
  site(use: { finished?: boolean; byMachine?: boolean }): Site;
  /** Compiles a list inside this step, and gives its key in the plan. */
  nest(trees: Tree[], at: Position, name: string, inItem: boolean): string;
}

/** The keys that each type of step adds to the common ones. */
export const keysByType: Record<Step["type"], string[]> = {
  llm: ["prompt", "tool", "input_mode", "optional"],
  script: ["command"],
  validator: ["command"],
  call: ["module", "export", "program", "command", "mcp", "tool", "yes", "status_source", "timeout_seconds"],
  for_each: ["over", "steps", "concurrency", "on_item_error"],
  parallel: ["lanes"],
  flow: ["skill"],
  ask: ["question", "schema", "approval"],
  terminal: ["reason", "status"],
};

/** Every type of step. */
export const stepTypes = Object.keys(keysByType) as Step["type"][];

/** Up to about 24 days, the longest that a timer holds. */
export const seconds = { least: 0.001, most: 2_000_000 };

/** Reads what is particular to a step's type. */
export function readKind(type: Step["type"] | "unknown", reader: StepReader): Step {
  const { base, fields, draft } = reader;
  switch (type) {
    case "llm":
      return readLlm(reader);
    case "script":
    case "validator":
      return readScript(type, reader);
    case "call":
      readStatus(fields, reader);
      return {
        ...base,
        type,
        target: readCallTarget(reader),
        yes: fields.boolean("yes") ?? false,
        approved: false,
        timeoutSeconds: fields.number("timeout_seconds", seconds),
      };
    case "for_each":
      return readForEach(reader);
    case "flow": {
      const skill = fields.need("skill").leaf("skill");
      return { ...base, type, idempotent: true, flow: (skill && draft.subSkill(skill)) ?? "" };
    }
    case "ask":
      return readAsk(reader);
    case "terminal":
      return {
        ...base,
        type,
        reason: inBoth(fields.localised("reason"), ({ text }) => text, ""),
        outcome: fields.choice("status", ["success", "failed", "needs_input", "fallback"]),
      };
    case "parallel":
      return readParallel(reader);
    case "unknown":
      return { ...base, type: "parallel", lanes: [] };
  }
}

function inBoth<T>(
  leaves: Record<Language, Leaf> | undefined,
  read: (leaf: Leaf) => T | undefined,
  absent: T,
): Record<Language, T> {
  return { zh: (leaves && read(leaves.zh)) ?? absent, en: (leaves && read(leaves.en)) ?? absent };
}

function readLlm({ base, fields, draft }: StepReader): Step {
  fields.need("prompt", "tool", "output");
  if (base.outputs.length > 1)
    draft.report.error(
      "bad-output",
      fields.place("output"),
      `Step ${base.id} has more than one output`,
      "An llm step fills in one schema.",
    );
  if (base.outputs.length === 0 && fields.get("output"))
    draft.report.error(
      "bad-output",
      fields.place("output"),
      `Step ${base.id} has no output`,
      "Write NAME: {path, schema}.",
    );
  const tool = fields.inner("tool", ["name", "description"])?.need("name");
  return {
    ...base,
    type: "llm",
    idempotent: true,
    prompt: inBoth(fields.localised("prompt"), (leaf) => draft.sources.file(leaf, limits.fileBytes), ""),
    tool: {
      name: tool?.text("name") ?? "",
      description: inBoth(tool?.localised("description"), ({ text }) => text, ""),
    },
    takesInputs: fields.choice("input_mode", ["skill_inputs"]) !== undefined,
    optional: fields.boolean("optional") ?? false,
  };
}

function readScript(type: "script" | "validator", reader: StepReader): Step {
  const { base, fields, draft, site } = reader;
  const keys = ["executable", "args", "accepted_exit_codes", "status_source", "timeout_seconds"];
  const command = fields.need("command").inner("command", keys)?.need("executable", "args");
  const leaves = command?.leaves("args");
  const argSite = site({});
  const args = (leaves ?? []).map((leaf) => readText(leaf, argSite));
  if (command && leaves) checkScript(leaves, args, command.place("args"), draft);
  const codes = command?.leaves("accepted_exit_codes")?.map(({ value, at }) => {
    if (!Number.isInteger(value))
      draft.report.error("wrong-type", at, "An exit code must be a whole number", "Write [0, 1].");
    return Number(value);
  });
  readStatus(command, reader);
  return {
    ...base,
    type,
    idempotent: fields.boolean("idempotent") ?? type === "validator",
    executable: command?.choice("executable", ["python", "python3", "py", "node"]) ?? "",
    args,
    acceptedExitCodes: codes ?? [0],
    timeoutSeconds: command?.number("timeout_seconds", seconds) ?? 60,
  };
}

/** The script is a file of the skill. Only the interpreter's own options may come before it, and no input chooses it. */
function checkScript(leaves: Leaf[], args: Expression[], at: Position, { report, sources }: FlowDraft): void {
  const isOption = (index: number): boolean =>
    leaves[index]?.text.startsWith("-") || /^-[XW]$/.test(leaves[index - 1]?.text ?? "");
  const index = leaves.findIndex((_, place) => !isOption(place));
  const inline = leaves.slice(0, index).some(({ text }) => /^(-[cmep]|--eval|--print)$/.test(text));
  const script = leaves[index];
  if (!script || inline || args.slice(0, index + 1).some(({ kind }) => kind !== "literal")) {
    report.error(
      "bad-script",
      script?.at ?? at,
      "The arguments must begin with a script of the skill, written out",
      "Write args: [scripts/NAME, …].",
    );
  } else sources.file(script);
}

/** Finds the output that reports the step's state: the one declared, one named `status`, or one whose state its branches read. */
function readStatus(holder: Fields | undefined, { base, draft }: StepReader): void {
  const source = holder?.leaf("status_source");
  const read = base.branches
    .flatMap(({ when }) => referencesOf(when))
    .flatMap((found) =>
      found.source === "output" && found.step === base.id && found.fields.join() === "state" ? found.name : [],
    );
  const [, name] = (source && /^\$\{(?:[^.}]+\.)?output\.([^.}]+)\}$/.exec(source.text.trim())) ?? [];
  const output = source
    ? base.outputs.find(
        (candidate) => candidate.name === name || (!name && candidate.path === normalisePath(source.text)),
      )
    : base.outputs.find((candidate) => candidate.name === (read[0] ?? "status") && (candidate.json || read.length > 0));
  if (output) {
    Object.assign(output, { json: true, keep: true });
    base.status = { output: output.name, declared: source !== undefined };
  } else if (source) {
    const hint = didYouMean(
      source.text,
      base.outputs.map((candidate) => `\${output.${candidate.name}}`),
    );
    draft.report.error(
      "unresolvable-reference",
      source.at,
      `The status source ${source.text} is not an output of step ${base.id}`,
      hint,
    );
  }
}

function readCallTarget({ base, fields, draft }: StepReader): CallTarget {
  const [module, program, server] = [fields.leaf("module"), fields.leaf("program"), fields.text("mcp")];
  if ([module, program, server].filter(Boolean).length !== 1) {
    draft.report.error(
      "missing-key",
      fields.at,
      `Step ${base.id} needs exactly one of module, program and mcp`,
      "Write module and export, program and command, or mcp and tool.",
    );
  }
  if (server) return { kind: "mcp", server, tool: fields.need("tool").text("tool") ?? "" };
  if (!program)
    return {
      kind: "module",
      module: (module && draft.sources.file(module)) ?? "",
      export: fields.text("export") ?? "default",
    };
  const words =
    fields.get("command")?.kind === "list"
      ? fields.leaves("command")?.map(({ text }) => text)
      : fields.text("command")?.trim().split(/\s+/);
  if ([program.text, ...(words ?? [])].some((word) => word.includes("${"))) {
    draft.report.error(
      "bad-script",
      program.at,
      "A program and its command are written out, with no references",
      "Pass values in input.",
    );
  } else if (/[/\\]/.test(program.text) && normalisePath(program.text) !== undefined) draft.sources.program(program);
  return { kind: "program", program: program.text, command: words ?? [] };
}

function readForEach({ base, fields, site, nest, draft }: StepReader): Step {
  const tree = fields.need("over", "steps").get("over");
  const over: Expression = tree ? readExpression(tree, site({ byMachine: true })) : { kind: "list", items: [] };
  if (over.kind !== "list" && over.kind !== "reference" && !(tree?.kind === "scalar" && tree.text.startsWith("${"))) {
    draft.report.error(
      "wrong-type",
      fields.place("over"),
      `Step ${base.id}'s over must be a list or a reference to one`,
      "Write over: ${user.input.items}.",
    );
  }
  const steps = fields.list("steps");
  return {
    ...base,
    type: "for_each",
    over,
    list: steps ? nest(steps, fields.place("steps"), base.id, true) : "",
    concurrency: fields.number("concurrency", { least: 1, most: limits.concurrency, whole: true }) ?? 1,
    collect: fields.choice("on_item_error", ["fail", "collect"]) === "collect",
  };
}

function readParallel({ base, fields, nest, draft }: StepReader): Step {
  const lanes = fields
    .need("lanes")
    .entries("lanes")
    .flatMap(({ key: name, at, value }) => {
      if (!isName(name))
        draft.report.error(
          "bad-name",
          at,
          `${name.slice(0, 60)} cannot name a lane`,
          "Use up to 100 letters, digits, _ and -.",
        );
      if (value.kind === "list") return { name, list: nest(value.items, at, `${base.id}/${name}`, false) };
      draft.report.error("wrong-type", at, `Lane ${name} must be a list of steps`, "Begin each step with -.");
      return [];
    });
  return { ...base, type: "parallel", lanes };
}

function readAsk({ base, fields, draft, site }: StepReader): Step {
  const approval = fields.need("question").boolean("approval") ?? false;
  const tree = fields.get("schema");
  if (approval === (tree !== undefined)) {
    draft.report.error(
      "missing-key",
      fields.at,
      `Step ${base.id} needs either a schema or approval: true`,
      "The schema says what an answer must be.",
    );
  }
  const questionSite = site({ byMachine: true });
  return {
    ...base,
    type: "ask",
    question: inBoth<Expression>(fields.localised("question"), (leaf) => readText(leaf, questionSite), {
      kind: "literal",
      value: "",
    }),
    schema: approval ? { type: "boolean" } : ((tree && draft.sources.schema(tree))?.schema ?? {}),
    approval,
    answerIsRead: base.branches.some(({ when }) =>
      referencesOf(when).some((found) => found.source === "output" && found.step === base.id),
    ),
  };
}
