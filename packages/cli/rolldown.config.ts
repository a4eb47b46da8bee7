import { bundle } from "../../tooling/bundle.js";
import { bundlerSafe } from "./build/bundler-safe.js";
import { oneCore } from "./build/one-core.js";
import { precompiled } from "./build/precompiled.js";

const entries = {
  index: "src/index.ts",
  kit: "src/commands/bin.ts",
  describe: "src/describe/index.ts",
  "json-schema": "src/json-schema/index.ts",
};

export default {
  ...bundle(entries, { inline: ["@kit/contract", "yargs"], output: { codeSplitting: oneCore } }),
  preserveEntrySignatures: "allow-extension",
  plugins: [bundlerSafe(), precompiled()],
};
