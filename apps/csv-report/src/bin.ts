import { main } from "@kit/cli";
import { csvReport } from "./program.js";

void main(csvReport);
