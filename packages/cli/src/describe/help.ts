import type { OptionDescription } from "@kit/contract";
import yargs from "yargs";
import type { Program } from "../define/command.js";
import type { Level } from "../parse/slots.js";
import { describeBuiltinFlags, describeLevels } from "./description.js";
import { exclusions, explanation, oneLine, remarks, spelling, synopsis } from "./wording.js";

/** The summaries of the built-in commands, by name. */
export type BuiltinSummaries = Readonly<Record<string, { summary: string }>>;

/** The help of the last of `levels`, laid out by yargs for a screen of `columns`. Without one, no line is wrapped. */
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
  const page = yargs([])
    .locale("en")
    .scriptName("")
    .help(false)
    .version(false)
    .wrap(columns ? Math.min(columns, 120) : null);

  for (const { name, description, aliases = [] } of commands) {
    page.command(name, oneLine(description) + (aliases.length > 0 ? ` (or ${aliases.join(", ")})` : ""));
  }
  const isTop = levels.length === 1 && levels[0]?.name === "";
  const offered = Object.entries(isTop ? builtins : {}).filter(
    ([name]) => !Object.hasOwn(program.commands ?? {}, name),
  );
  const list = (group: string, rows: OptionDescription[]) => {
    for (const option of rows) {
      const alias = option.short?.slice(1) ?? [];
      page.option(spelling(option).replace(/^--/, ""), { describe: explanation(option), group, alias });
    }
  };
  list("Positionals:", positionals);
  list("Options:", options);
  list("Common options:", describeBuiltinFlags(levels));
  for (const [name, { summary }] of offered) {
    if (positionals.length === 0) page.command(name, summary);
    else page.option(`kit-${name}`, { describe: summary, group: "Built-in commands:" });
  }

  // yargs would read `$0` in a text as the program's name, so it is given a stand-in for the dollar sign.
  page.usage(intro.filter(Boolean).join("\n\n").replaceAll("$0", "\uE0000"));
  const lists = (await page.getHelp()).replaceAll("\uE000", "$");
  const samples = examples.length > 0 && `Examples:\n${examples.map((line) => `  ${line}`).join("\n")}`;
  const parts = [lists, exclusions(described).join("\n"), samples];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
