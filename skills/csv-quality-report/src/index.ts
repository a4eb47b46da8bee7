export { checkInterpretation } from "./commands/check-interpretation.js";
export { checkRequest } from "./commands/check-request.js";
export { generate } from "./commands/generate.js";
export { manifest } from "./commands/manifest.js";
export { profile } from "./commands/profile.js";
export { type ReportSummary, render } from "./commands/render.js";
export { steps } from "./commands/steps.js";
export type * from "./profile/types.js";
