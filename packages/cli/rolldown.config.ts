import { resolve } from "node:path";
import { bundle } from "../../tooling/bundle.js";
import { chunksOf } from "../../tooling/chunks.js";
import { bundlerSafe } from "./build/bundler-safe.js";
import { precompiled } from "./build/precompiled.js";
import { quickWidth } from "./build/quick-width.js";

const entries = {
  index: "src/index.ts",
  kit: "src/commands/bin.ts",
  describe: "src/describe/index.ts",
  mcp: "src/mcp/index.ts",
  processes: "src/processes/index.ts",
  testing: "src/testing/index.ts",
  "json-schema": "src/json-schema/index.ts",
};

// The other entries and the lazy chunks take the core from index.js, under short names that the types do not show.
const codeSplitting = chunksOf({ index: ["src/index.ts"], information: ["src/terminal/information.ts"] });

const output = {
  codeSplitting,
  // ASCII is read, and held, as one byte a character.
  minify: { codegen: { asciiOnly: true } },
  postBanner: "// Part of @kit/cli. THIRD-PARTY-LICENSES.md has the licences of the libraries inside.",
};

const shims = resolve("src/mcp/sdk-shims.ts");

export default {
  ...bundle(entries, { inline: ["@kit/contract"], output }),
  preserveEntrySignatures: "allow-extension",
  resolve: { alias: { "@modelcontextprotocol/client/_shims": shims, "@modelcontextprotocol/server/_shims": shims } },
  plugins: [quickWidth(), bundlerSafe(), precompiled()],
};
