import yargs from "yargs";
import type { HelpPage } from "./help.js";

/** A help page as yargs lays it out for a screen of `columns`. */
export async function fitToScreen({ intro, commands, options }: HelpPage, columns: number): Promise<string> {
  const page = yargs([]).locale("en").scriptName("").help(false).version(false).wrap(Math.min(columns, 120));
  for (const { label, text } of commands) page.command(label, text);
  for (const [group, rows] of Object.entries(options)) {
    for (const { label, text, short } of rows) {
      page.option(label.replace(/^--/, ""), { describe: text, group, alias: short?.slice(1) ?? [] });
    }
  }
  // yargs would read `$0` in a text as the program's name, so it is given a stand-in for the dollar sign.
  page.usage(intro.replaceAll("$0", "\uE0000"));
  return (await page.getHelp()).replaceAll("\uE000", "$");
}
