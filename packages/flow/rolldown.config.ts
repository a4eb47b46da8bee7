import { bundle } from "../../tooling/bundle.js";

export default bundle({ index: "src/index.ts", flowscript: "src/commands/bin.ts" });
