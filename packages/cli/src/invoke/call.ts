import { KitError } from "@kit/contract";
import type { Alternate, Command } from "../define/command.js";
import type { CommandLine } from "../parse/command-line.js";
import { combineFaults } from "../parse/faults.js";
import { resolveInput } from "../parse/input.js";
import { type Level, type Slot, signatureOf } from "../parse/slots.js";
import type { Found, Sources } from "../parse/sources.js";
import type { Mask } from "./mask.js";

/** A call as it came in, by whichever way. */
export interface Request {
  /** From the program, or the bare command, to the command to run. */
  levels: readonly Level[];
  sources: Sources;
  cwd: string;
  dryRun: boolean;
  /** What was found wrong on the way here. */
  faults: KitError[];
  /** Receives the call's secrets. */
  mask: Mask;
  line?: CommandLine | undefined;
  /** An action that runs in place of the command. No value is then checked. */
  alternate?: Alternate | undefined;
}

/** A call that has passed every check. */
export interface Call extends Request {
  command: Command;
  input: Record<string, unknown>;
  origins: ReadonlyMap<Slot, Found>;
}

/** Checks a call without loading its handler. It throws one error that lists every fault. */
export async function checkCall(request: Request): Promise<Call> {
  const { levels, sources, cwd, faults, mask, alternate } = request;
  const { command } = levels.at(-1) as Level;
  if (request.dryRun && !command.dryRun) {
    const about = { argument: "--dry-run", hint: "--check tries the input without running anything." };
    faults.push(new KitError("UNKNOWN_OPTION", "This command has no --dry-run, so nothing was run", about));
  }
  // An alternate action ignores what is wrong with the values, but their secrets are still secrets.
  const { input, origins, secrets } = await resolveInput(signatureOf(levels), sources, cwd, alternate ? [] : faults);
  for (const [slot, value] of secrets) mask.add(slot, value);
  if (faults.length > 0) throw combineFaults(faults);
  if (command.validate && !alternate) await command.validate(input as never);
  return { ...request, command, input, origins };
}

/** A warning for each deprecated option that a call uses. */
export function deprecations({ origins }: Call): KitError[] {
  const warnings: KitError[] = [];
  for (const [{ label, option }, { source }] of origins) {
    if (!option.deprecated || source === "default") continue;
    const hint = option.deprecated === true ? "" : option.deprecated;
    warnings.push(new KitError("DEPRECATED", `${label} is deprecated`, { argument: label, hint }));
  }
  return warnings;
}
