import { bundle } from "../../tooling/bundle.js";
import { oneCore } from "./build/one-core.js";
import { precompiled } from "./build/precompiled.js";

const entries = {
  index: "src/index.ts",
  describe: "src/describe/index.ts",
  "json-schema": "src/json-schema/index.ts",
};

export default {
  ...bundle(entries, { inline: ["@kit/contract"], output: { codeSplitting: oneCore } }),
  preserveEntrySignatures: "allow-extension",
  plugins: [precompiled()],
};
