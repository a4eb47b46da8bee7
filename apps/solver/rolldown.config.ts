import { bundle } from "../../tooling/bundle.js";

// Built apart, so that the two share no chunk and the solver starts from one file.
export default [
  bundle({ solver: "src/solver.ts" }),
  bundle({ sweep: "src/sweep.ts" }, { output: { cleanDir: false } }),
];
