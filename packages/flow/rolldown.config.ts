import { bundle } from "../../tooling/bundle.js";
import { noFetch } from "./build/no-fetch.js";

import { pageClient } from "./build/page-client.js";

export default {
  ...bundle({ index: "src/index.ts", flowscript: "src/commands/bin.ts" }),
  plugins: [noFetch(), pageClient()],
};
