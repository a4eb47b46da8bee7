export { cached, kitHome } from "./cache.js";
export { describeFaults, type SchemaFault } from "./faults.js";
export { type CompileOptions, compileSchema, type Validator } from "./validator.js";
