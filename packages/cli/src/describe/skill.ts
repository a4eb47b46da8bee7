import type { CommandDescription, ProgramDescription } from "@kit/contract";
import {
  exclusions,
  exitStatuses,
  explanation,
  isKitProgram,
  oneLine,
  remarks,
  spelling,
  synopsis,
} from "./wording.js";

/** The Agent Skills format asks for under 500 lines, so each list has a limit and says how to get the rest. */
const maxOptions = 100;
const maxCommands = 200;
const maxExamples = 10;
const maxDetails = 100;

/** A program's name as a skill's must be: at most 64 lower-case letters, digits and single inner hyphens. */
export function skillName(program: string): string {
  const letters = program
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
  return (
    letters
      .replace(/[^a-z\d]+/g, "-")
      .replace(/^-/, "")
      .slice(0, 64)
      .replace(/-$/, "") || "program"
  );
}

/**
 * A program's SKILL.md: what an agent needs before its first call. A command's options stay out, to be read when
 * needed. `call` is what starts the program, if not its name.
 */
export function skillText(description: ProgramDescription, call = description.program.name): string {
  const { program, options = [], positionals = [], commands = [], examples = [] } = description;
  const inputs = [...positionals, ...options].map((option) =>
    `- \`${spelling(option)}\`: ${explanation(option)}`.replace(/: $/, ""),
  );
  const sections = [
    `---\nname: ${yamlText(skillName(program.name))}\ndescription: ${yamlText(purpose(program))}\n---`,
    `# ${oneLine(program.name)}`,
    limited((description.details ?? "").trim().split(/\r\n?|\n/), maxDetails, `\`${call} --help\``).join("\n"),
    oneLine(`Usage: \`${call} ${synopsis(description)}\`. ${remarks(description).join(" ")}`),
    section("Options", [
      ...limited(inputs, maxOptions, `\`${call} --schema\``),
      ...exclusions(description)
        .slice(0, 20)
        .map((line) => `- ${line}`),
    ]),
    section("Commands", commandLines(commands, call), `Read a command's options with \`${call} COMMAND --schema\`.`),
    section(
      "Examples",
      examples.slice(0, maxExamples).map((line) => `    ${oneLine(line)}`),
    ),
    section("Calling it", conventions(description)),
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

function purpose({ name, description }: ProgramDescription["program"]): string {
  const summary = [...oneLine(description)].slice(0, 450).join("");
  return `${summary}${/(^|[.!?])$/.test(summary) ? "" : "."} Use when running ${oneLine(name).slice(0, 100)}.`.trim();
}

/** A YAML scalar. Readers find the end of the front matter by looking for `---`, so that is never written whole. */
export function yamlText(text: string): string {
  if (/^[a-z][a-z\d-]*$/.test(text) && !/^(y|n|yes|no|on|off|true|false|null)$/.test(text)) return text;
  const escaped = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text.toWellFormed()).replace(/-(?=--)|[\x7f-\x9f\ufffe\uffff]/g, escaped);
}

function section(title: string, lines: string[], lead = ""): string {
  return lines.length > 0 ? [`## ${title}`, lead, lines.join("\n")].filter(Boolean).join("\n\n") : "";
}

function limited(lines: string[], limit: number, source: string): string[] {
  if (lines.length <= limit) return lines;
  return [...lines.slice(0, limit), `- ${lines.length - limit} more are in ${source}.`];
}

/** A line for each command; failing that, for each top-level one; failing that, their names alone. */
function commandLines(commands: CommandDescription[], call: string): string[] {
  const line = (words: string, command: CommandDescription) =>
    `- \`${words}\`: ${oneLine(command.description)}${command.effect === "destructive" ? " (destructive)" : ""}`;
  const runnable = (command: CommandDescription, words: string): string[] => {
    const beneath = (command.commands ?? []).flatMap((child) => runnable(child, `${words} ${child.name}`));
    return command.effect || beneath.length === 0 ? [line(words, command), ...beneath] : beneath;
  };
  const all = commands.flatMap((command) => runnable(command, command.name));
  if (all.length <= maxCommands) return all;
  const more = `\`${call} --help\` says what each does, and \`${call} GROUP --help\` lists a group's commands.`;
  if (commands.length <= maxCommands) return [...commands.map((command) => line(command.name, command)), "", more];
  const rows: string[] = [];
  for (let at = 0; at < commands.length; at += 10)
    rows.push(
      `- ${commands
        .slice(at, at + 10)
        .map(({ name }) => name)
        .join(", ")}`,
    );
  return [...limited(rows, maxCommands, "the help, ten to a line here"), "", more];
}

/** Only what the program says that it has: it may be written with another framework. */
function conventions(description: ProgramDescription): string[] {
  const { check, dry_run, error_format_env } = description.capabilities ?? {};
  const isKit = isKitProgram(description);
  const destructive = (command: Pick<CommandDescription, "effect" | "commands">): boolean =>
    command.effect === "destructive" || (command.commands ?? []).some(destructive);
  return [
    isKit &&
      "With `--json` the result is JSON on stdout; on failure the last line of stderr is a JSON error with a hint.",
    isKit && "`--from-json FILE` (`-` for stdin) gives the input as one object. `--fields a,b.c` trims the result.",
    !isKit && error_format_env && `\`${error_format_env}=json\` gives errors as JSON lines.`,
    check && "`--check` validates a call and runs nothing.",
    dry_run && "`--dry-run` reports what would be done, where a command takes it.",
    destructive(description) && "A destructive command needs `--yes`. Ask the user first.",
    `Exit status: ${exitStatuses.map(([status, meaning]) => `${status} ${meaning.replace(";", ",")}`).join("; ")}.`,
  ].flatMap((line) => (line ? `- ${line}` : []));
}
