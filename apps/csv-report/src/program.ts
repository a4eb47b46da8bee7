import { deferred, program } from "@kit/cli";
import type { steps } from "@kit/csv-quality-report";
import app from "../package.json" with { type: "json" };
import { report } from "./report.js";

/** `report` runs the steps from the skill's copy, so it must not pay to load them here as well. */
const step = (name: keyof typeof steps) => deferred(async () => (await import("@kit/csv-quality-report")).steps[name]);

/** The whole skill as `report`, and each of its steps as a command. */
export const csvReport = program({
  name: "csv-report",
  version: app.version,
  summary: app.description,
  commands: {
    report,
    "check-request": step("check-request"),
    generate: step("generate"),
    profile: step("profile"),
    "check-interpretation": step("check-interpretation"),
    render: step("render"),
    manifest: step("manifest"),
  },
});
