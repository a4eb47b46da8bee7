import { bundle } from "../../tooling/bundle.js";
import { chunksOf } from "../../tooling/chunks.js";
import { leanOpenAi } from "./build/lean-openai.js";
import { pageClient } from "./build/page-client.js";

const codeSplitting = chunksOf({
  core: ["src/commands/program.ts", "src/commands/run.ts"],
});

const main = {
  ...bundle(
    {
      index: "src/index.ts",
      temporal: "src/temporal/index.ts",
      "temporal-thread": "src/temporal/worker/thread-entry.ts",
      flowscript: "src/commands/bin.ts",
    },
    { inline: ["@kit/contract"], output: { codeSplitting } },
  ),
  plugins: [leanOpenAi(), pageClient()],
};

/** What runs in Temporal's sandbox, in one file. A worker bundles it with its own copy of Temporal's library. */
const workflow = {
  input: "src/temporal/workflow/index.ts",
  external: ["@temporalio/workflow"],
  output: { file: "dist/temporal-workflow.cjs", format: "cjs" },
};

export default [main, workflow];
