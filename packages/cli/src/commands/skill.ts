import type { HandlerOf } from "../define/command.js";
import { readDescription } from "../describe/executable.js";
import { skillResult } from "../terminal/skill-result.js";
import type { skill } from "./kit.js";

/** The handler of `kit skill`. */
export const run: HandlerOf<typeof skill> = async ({ program, out, command }, ctx) =>
  skillResult(await readDescription(program, ctx), out, command);
