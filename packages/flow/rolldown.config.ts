import { bundle } from "../../tooling/bundle.js";
import { chunksOf } from "../../tooling/chunks.js";
import { noFetch } from "./build/no-fetch.js";
import { pageClient } from "./build/page-client.js";

const codeSplitting = chunksOf({
  core: ["src/commands/program.ts", "src/commands/run.ts"],
});

export default {
  ...bundle(
    { index: "src/index.ts", flowscript: "src/commands/bin.ts" },
    { inline: ["@kit/contract"], output: { codeSplitting } },
  ),
  plugins: [noFetch(), pageClient()],
};
