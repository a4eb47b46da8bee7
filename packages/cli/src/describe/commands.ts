import { type Command, command, type Program, type Surroundings } from "../define/command.js";
import { describeProgram } from "./description.js";

interface Subject {
  program: Program;
  surroundings: Surroundings;
}

/** The built-in `schema`. */
export function schemaCommand({ program, surroundings }: Subject): Command {
  return command({
    summary: "Describe the program as JSON",
    effect: "read",
    run: () => describeProgram(program, surroundings),
  });
}
