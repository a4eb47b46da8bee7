import { program } from "@kit/cli";
import { steps } from "@kit/csv-quality-report";
import app from "../package.json" with { type: "json" };
import { report } from "./report.js";

/** The whole skill as `report`, and each of its steps as a command. */
export const csvReport = program({
  name: "csv-report",
  version: app.version,
  summary: app.description,
  commands: { report, ...steps },
});
