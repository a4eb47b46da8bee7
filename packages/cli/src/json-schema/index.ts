export { cacheCode, cached, kitHome } from "./cache.js";
export { describeFaults, type SchemaFault } from "./faults.js";
export { sha256 } from "./sha256.js";
export { type CompileOptions, compileSchema, type Validator } from "./validator.js";
