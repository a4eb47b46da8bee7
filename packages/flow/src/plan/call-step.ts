import { isBuiltin } from "node:module";
import type { FlowDraft, StepReader } from "./draft.js";
import { seconds } from "./limits.js";
import { readStatus } from "./output-roles.js";
import { otherLanguageHint } from "./script-step.js";
import { normalisePath } from "./sources.js";
import type { CallStep, CallTarget } from "./types.js";
import type { Leaf } from "./yaml-tree.js";

/** Reads a call step. */
export function readCall(reader: StepReader): CallStep {
  const { base, fields, draft } = reader;
  readStatus(fields, reader);
  const cwd = fields.choice("cwd", ["skill", "caller"]);
  if (cwd && fields.get("mcp"))
    draft.report.error(
      "bad-step",
      fields.place("cwd"),
      "A step cannot choose where an MCP server works",
      "Remove cwd.",
    );
  return {
    ...base,
    type: "call",
    target: readCallTarget(reader),
    cwd,
    yes: fields.boolean("yes") ?? false,
    approved: false,
    timeoutSeconds: fields.number("timeout_seconds", seconds),
  };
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
    return { kind: "program", program: "", command: [] };
  }
  return { kind: "program", program: readProgram(program, draft), command: words ?? [] };
}

/** A program as it is to be started, or an empty text for one that must not be. */
function readProgram({ text, at }: Leaf, { sources, report }: FlowDraft): string {
  const program = text.replaceAll("\\", "/");
  const isPath = program.includes("/") || /\.[cm]?js$/.test(program);
  const source = isPath && normalisePath(program) !== undefined ? sources.program({ text: program, at }) : undefined;
  if (source === undefined || !isPlainScript(program, source)) return program;
  const instead = /\.(py|[cm]?js)$/.test(program) ? "Run it with type: script." : otherLanguageHint;
  report.error(
    "bad-callee",
    at,
    `${text} shows no sign of being a kit program, so it is not started to be asked for --schema`,
    `If it does answer --schema, say so in a comment in it. ${instead}`,
  );
  return "";
}

/**
 * A program is asked for `--schema` before any step or approval, and an ordinary script would take that for its
 * argument and do its work. A kit program names the option, loads code that may, or hands its arguments on.
 */
function isPlainScript(path: string, source: string): boolean {
  if (source.includes("\0") || source.includes("--schema")) return false;
  if (!/\.[cm]?js$/.test(path) && !/^#!.*\bnode\b/.test(source)) return !source.split("\n").some(handsOn);
  const imports = source.matchAll(/\b(?:from|import) *["']([^"'\n]+)|\b(?:import|require)\(\s*(?:["']([^"'\n]+))?/g);
  return [...imports].every(([, declared, called]) => isBuiltin(declared ?? called ?? ""));
}

/** Whether a line of a shell script or a batch file starts another program with the script's own arguments. */
function handsOn(line: string): boolean {
  return /\b(exec|node|npx|kit)\b/.test(line) && /("\$@"|\$@|%\*)\s*$/.test(line);
}
