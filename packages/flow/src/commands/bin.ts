import { main } from "@kit/cli";
import { cacheCode } from "@kit/cli/json-schema";

// Only what is imported afterwards is cached.
cacheCode(process.env);
void import("./program.js").then(({ flowscript }) => main(flowscript));
