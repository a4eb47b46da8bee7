import { bundle } from "../../tooling/bundle.js";

export default bundle({ solver: "src/solver.ts" });
