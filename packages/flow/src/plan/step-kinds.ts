import { readCall } from "./call-step.js";
import { referencesOf } from "./condition.js";
import type { StepReader } from "./draft.js";
import { readExpression, readText } from "./expression.js";
import { limits } from "./limits.js";
import { readScript } from "./script-step.js";
import { isName } from "./spelling.js";
import type { Expression, Language, Step } from "./types.js";
import type { Leaf } from "./yaml-tree.js";

/** The keys that each type of step adds to the common ones. */
export const keysByType: Record<Step["type"], string[]> = {
  llm: ["prompt", "tool", "input_mode", "optional"],
  script: ["command"],
  validator: ["command"],
  call: ["module", "export", "program", "command", "mcp", "tool", "cwd", "yes", "status_source", "timeout_seconds"],
  for_each: ["over", "steps", "concurrency", "on_item_error"],
  parallel: ["lanes"],
  flow: ["skill"],
  ask: ["question", "schema", "approval"],
  terminal: ["reason", "status"],
};

/** Every type of step. */
export const stepTypes = Object.keys(keysByType) as Step["type"][];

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
      return readCall(reader);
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
