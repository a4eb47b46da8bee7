export type { Sample } from "./command-rules.js";
export type { Finding } from "./findings.js";
export { assertParity, type ParityOptions, type ParityReport } from "./parity.js";
