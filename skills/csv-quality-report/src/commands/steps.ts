import { checkInterpretation } from "./check-interpretation.js";
import { checkRequest } from "./check-request.js";
import { generate } from "./generate.js";
import { manifest } from "./manifest.js";
import { profile } from "./profile.js";
import { render } from "./render.js";

/** The skill's steps as the commands of a program, in the order that they run. */
export const steps = {
  "check-request": checkRequest,
  generate,
  profile,
  "check-interpretation": checkInterpretation,
  render,
  manifest,
};
