import type { OptionDescription } from "@kit/contract";
import yargs from "yargs";
import type { Program } from "../define/command.js";
import { builtinFlags } from "../parse/builtin-flags.js";
import { type Level, signatureOf } from "../parse/slots.js";
import { describeLevels, describeOption } from "./description.js";
import { exclusions, explanation, oneLine, spelling, synopsis } from "./wording.js";

/** The built-in commands, as far as help needs them. */
export type BuiltinSummaries = Readonly<Record<string, { summary: string }>>;

/** The help of the last of `levels`, laid out by yargs for a screen of `columns`. */
export async function helpText(program: Program, levels: readonly Level[], builtins: BuiltinSummaries, columns = 100) {
  const described = describeLevels(levels, 0, 1);
  const words = [program.name, ...levels.map(({ name }) => name)].filter(Boolean).join(" ");
  const { options = [], positionals = [], commands = [], examples = [] } = described;
  const intro = [`Usage: ${words} ${synopsis(described)}`, described.description, described.details];
  const page = yargs([]).locale("en").scriptName("").help(false).version(false).wrap(Math.min(columns, 120));
  page.usage(intro.filter(Boolean).join("\n\n"));
  const list = (title: string, rows: [name: string, text: string][]) => {
    // Each row is given as a one-word "option", since yargs would otherwise read meaning into its brackets and dashes.
    for (const [name, describe] of rows) page.option(name, { describe, group: title });
  };
  const rowOf = (option: OptionDescription): [string, string] => [
    spelling(option).replace(/^--/, ""),
    explanation(option),
  ];
  for (const { name, description } of commands) page.command(name, oneLine(description));
  if (levels[0]?.name === "" && levels.length === 1)
    for (const [name, { summary }] of Object.entries(builtins)) page.command(name, summary);
  list("Arguments:", positionals.map(rowOf));
  list("Options:", options.map(rowOf));
  const { flags } = signatureOf(levels);
  list(
    "Common options:",
    [...builtinFlags]
      .filter(([flag]) => flag[1] === "-" && !flags.has(flag))
      .map(([, slot]) => rowOf(describeOption(slot))),
  );
  for (const example of examples) page.example(example, "");
  for (const sentence of exclusions(described)) page.epilogue(sentence);
  return `${await page.getHelp()}\n`;
}
