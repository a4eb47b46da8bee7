export { switchOf } from "../define/names.js";
export { didYouMean, suggest } from "../parse/suggest.js";
export { argumentsFor } from "./arguments.js";
export { describeCommand, describeProgram, fetchAll } from "./description.js";
export { askExecutable, type ExecutableOptions, launcherOf, readDescription } from "./executable.js";
export { type InputSchema, inputSchema, type RunnableCommand, runnableCommands } from "./input-schema.js";
export { hasRulesBetweenProperties, optionsFromSchema, type SchemaOptionSettings } from "./options-from-schema.js";
export { skillName, skillText } from "./skill.js";
export { withoutDefaults } from "./without-defaults.js";
