import { bundle } from "../../tooling/bundle.js";

const inline = ["@kit/contract", "@kit/csv-quality-report/request"];

// Built apart, so that each is one file.
export default [
  bundle({ "csv-report": "src/bin.ts" }, { inline }),
  bundle({ demo: "src/demo.ts" }, { inline, output: { cleanDir: false } }),
];
