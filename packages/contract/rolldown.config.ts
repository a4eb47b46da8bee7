import { bundle } from "../../tooling/bundle.js";

// The other packages bundle this file, so it is what their source maps show.
export default bundle({ index: "src/index.ts" }, { output: { minify: false } });
