import type { OptionDescription } from "@kit/contract";
import type { Program } from "../define/command.js";
import type { Level } from "../parse/slots.js";
import { describeBuiltinFlags, describeLevels } from "./description.js";
import { exclusions, explanation, oneLine, remarks, spelling, synopsis } from "./wording.js";

/** The summaries of the built-in commands, by name. */
export type BuiltinSummaries = Readonly<Record<string, { summary: string }>>;

/** A command or an option in a list. */
interface HelpRow {
  label: string;
  text: string;
  short?: string | undefined;
}

/** The part of a help page that is laid out: its opening, then lists by their titles. */
export interface HelpPage {
  intro: string;
  commands: HelpRow[];
  options: Record<string, HelpRow[]>;
}

/** The help of the last of `levels`, for a screen of `columns`. Without one, no line is wrapped. */
export async function helpText(
  program: Program,
  levels: readonly Level[],
  builtins: BuiltinSummaries,
  columns?: number,
) {
  const described = describeLevels(levels, 0, true);
  const { options = [], positionals = [], commands = [], examples = [] } = described;
  const words = [program.invocation ?? program.name, ...levels.map(({ name }) => name)].filter(Boolean).join(" ");
  const intro = [
    `Usage: ${words} ${synopsis(described)}`,
    described.description,
    described.details,
    remarks(described).join(" "),
  ];
  const isTop = levels.length === 1 && levels[0]?.name === "";
  const asWords = positionals.length === 0;
  const offered = Object.entries(isTop ? builtins : {})
    .filter(([name]) => !Object.hasOwn(program.commands ?? {}, name))
    .map(([name, { summary }]) => ({ label: asWords ? name : `--kit-${name}`, text: summary }));
  const own = commands.map(({ name, description, aliases = [] }) => ({
    label: name,
    text: oneLine(description) + (aliases.length > 0 ? ` (or ${aliases.join(", ")})` : ""),
  }));
  const page: HelpPage = {
    intro: intro.filter(Boolean).join("\n\n"),
    commands: asWords ? [...own, ...offered] : own,
    options: {
      "Positionals:": positionals.map(rowOf),
      "Options:": options.map(rowOf),
      "Common options:": describeBuiltinFlags(levels).map(rowOf),
      "Built-in commands:": asWords ? [] : offered,
    },
  };
  const lists = columns ? await (await import("./help-screen.js")).fitToScreen(page, columns) : await unwrapped(page);
  const samples = examples.length > 0 && `Examples:\n${examples.map((line) => `  ${line}`).join("\n")}`;
  const parts = [lists, exclusions(described).join("\n"), samples];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

function rowOf(option: OptionDescription): HelpRow {
  return { label: spelling(option), text: explanation(option), short: option.short };
}

/** With nothing to wrap, padding is all the layout there is, and an agent does not wait for yargs to load. */
async function unwrapped({ intro, commands, options }: HelpPage): Promise<string> {
  const groups = Object.entries({ "Commands:": commands, ...options });
  const isAscii = groups.every(([, rows]) => rows.every(({ label }) => /^[ -~]*$/.test(label)));
  const widthOf = isAscii ? (text: string) => text.length : (await import("string-width")).default;
  const lists = groups.flatMap(([title, rows]) => {
    const indent = rows.some(({ short }) => short) ? "    " : "";
    const cells = rows.map(({ label, short, text }) => {
      const left = short ? `${short}, ${label}` : indent + label;
      return { left, width: widthOf(left), text };
    });
    const widest = cells.reduce((most, { width }) => Math.max(most, width), 0);
    const lines = cells.map(({ left, width, text }) => `  ${left}${" ".repeat(widest - width)}  ${text}`.trimEnd());
    return rows.length > 0 ? `${title}\n${lines.join("\n")}` : [];
  });
  return [intro, ...lists].join("\n\n");
}
