import { bundle } from "../../tooling/bundle.js";

export default bundle(
  { index: "src/index.ts", describe: "src/describe/index.ts", "json-schema": "src/json-schema/index.ts" },
  { inline: ["@kit/contract"] },
);
