import { KitError, toJson } from "@kit/contract";
import { describeLevels, describeProgram, fetchAll } from "../describe/description.js";
import { helpText } from "../describe/help.js";
import type { BuiltinValues } from "../parse/builtin-flags.js";
import { combineFaults } from "../parse/faults.js";
import { type Level, signatureOf } from "../parse/slots.js";
import { builtinCommands } from "./builtin-commands.js";
import type { Destination, Journey } from "./destination.js";

/** The answer to `--help`, `--schema` or `--version`. */
export async function inform(destination: Destination, flags: BuiltinValues, journey: Journey): Promise<string> {
  const { program, levels, scope } = destination;
  const { line, surroundings } = journey;
  // Help is for mending a command line, so it is refused only if it would be about the wrong thing, or is a lost value.
  const faults = line.faults.filter(
    ({ code }) => !flags.help || code === "UNKNOWN_COMMAND" || code === "MISSING_VALUE",
  );
  if (!flags.help && !flags.schema && signatureOf(levels).positionals.some((slot) => line.uses.has(slot))) {
    faults.push(
      new KitError("UNEXPECTED_ARGUMENT", "--version shows the program's version and takes no value", {
        argument: "--version",
      }),
    );
  }
  if (faults.length > 0) throw combineFaults(faults);
  const { name, command } = levels.at(-1) as Level;
  const fetched = async () => [
    ...levels.slice(0, -1),
    { name, command: await fetchAll(command, surroundings, flags.help) },
  ];
  if (flags.help) {
    return helpText(program, await fetched(), builtinCommands, journey.terminal.columns);
  }
  if (!flags.schema) return `${program.version}\n`;
  const indent = flags.human ? 2 : 0;
  if (levels.length === 1 && !scope) return `${toJson(await describeProgram(program, surroundings), indent)}\n`;
  return `${toJson(describeLevels(await fetched()), indent)}\n`;
}
