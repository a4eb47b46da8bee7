import { main } from "@kit/cli";
import { cacheCode } from "@kit/cli/json-schema";
import { flowscript } from "./program.js";

cacheCode(process.env);
void main(flowscript);
