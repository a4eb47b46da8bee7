import { type Command, command } from "../define/command.js";
import { opt } from "../define/opt.js";
import { plainText } from "../define/plain-text.js";
import { completionScript, completions, shells } from "../describe/completion.js";
import { describeBuiltinFlags, describeProgram } from "../describe/description.js";
import { runnableCommands } from "../describe/input-schema.js";
import { manPage } from "../describe/man.js";
import { type BuiltinScope, builtinCommands } from "./builtin-commands.js";
import { skillResult } from "./skill-result.js";

/** The built-in commands that print something drawn from the program's description. */
export function documentCommand(name: "schema" | "skill" | "completion" | "man", scope: BuiltinScope): Command {
  const { program, surroundings } = scope;
  const summary = builtinCommands[name]?.summary ?? "";
  const describe = () => describeProgram(program, surroundings);
  switch (name) {
    case "schema":
      return command({
        summary,
        effect: "read",
        input: { brief: opt.flag({ help: "Give only each command's name and summary" }) },
        async run({ brief }) {
          if (!brief) return describe();
          const commands = runnableCommands(await describe());
          return new Map(commands.map(({ path, name, description }) => [path.join(" ") || name, description]));
        },
      });
    case "skill":
      return command({
        summary,
        effect: "idempotent",
        input: {
          out: opt.path({ help: "Write NAME/SKILL.md in this directory" }),
          command: opt.string({ help: "How an agent starts the program, if not by its name" }),
        },
        run: async ({ out, command }) => skillResult(await describe(), out, command ?? program.invocation),
      });
    case "completion":
      return command({
        summary,
        effect: "read",
        input: {
          shell: opt.choice(shells, { help: "The shell", positional: true, required: true }),
          words: opt.list(opt.string(), { positional: true, hidden: true }),
        },
        examples: [`source <(${program.name} --kit-completion bash)`],
        async run({ shell, words }) {
          if (words.length === 0) return plainText(completionScript(program.name, shell));
          return plainText(await completions(scope, builtinCommands, shell, words));
        },
      });
    case "man":
      return command({
        summary,
        effect: "read",
        run: async () => plainText(manPage(await describe(), describeBuiltinFlags([{ name: "", command: program }]))),
      });
  }
}
