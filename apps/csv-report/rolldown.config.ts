import { bundle } from "../../tooling/bundle.js";

export default bundle(
  { "csv-report": "src/bin.ts", demo: "src/demo.ts" },
  { inline: ["@kit/csv-quality-report/request"] },
);
