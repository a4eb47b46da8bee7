import { bundle } from "../../tooling/bundle.js";
import { chunksOf } from "../../tooling/chunks.js";
import { leanOpenAi } from "./build/lean-openai.js";
import { pageClient } from "./build/page-client.js";

const codeSplitting = chunksOf({
  core: ["src/commands/program.ts", "src/commands/run.ts"],
});

export default {
  ...bundle(
    { index: "src/index.ts", flowscript: "src/commands/bin.ts" },
    { inline: ["@kit/contract"], output: { codeSplitting } },
  ),
  plugins: [leanOpenAi(), pageClient()],
};
