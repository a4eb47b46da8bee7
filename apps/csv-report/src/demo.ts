import { main } from "@kit/cli";
import app from "../package.json" with { type: "json" };
import { report } from "./report.js";

// npm runs scripts at the root of the repository, but a path is meant from where it was typed.
process.chdir(process.env.INIT_CWD ?? ".");

void main({ ...report, name: "csv-report", version: app.version, mode: "human" });
