import { execFileSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { assertParity } from "@kit/cli/testing";
import { expect, test } from "vitest";
import { csvReport } from "../src/program.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

// Each command reads what one before it has written.
const samples = {
  report: { file: "sales.csv", work_dir: "work" },
  "check-request": { file: "sales.csv" },
  generate: { employees: ["Ann"], regions: ["East"], record_count: 20, seed: 1, data_file: "made.csv" },
  profile: { file: "made.csv", profile_file: "profile.json" },
  "check-interpretation": { profile_file: "profile.json", review_file: "review.json" },
  render: { profile_file: "profile.json", report_file: "report.md" },
  manifest: { source: "made.csv", files: ["report.md"], manifest_file: "manifest.json" },
};

function workplace() {
  const cwd = mkdtempSync(join(tmpdir(), "csv-report-"));
  writeFileSync(join(cwd, "sales.csv"), "region,amount\nEast,1\nWest,\n");
  writeFileSync(join(cwd, "samples.json"), JSON.stringify(samples));
  return cwd;
}

test("its command line and its MCP tools agree", async () => {
  const report = await assertParity(csvReport, { samples, cwd: workplace() });
  // Each report is a run with an id of its own.
  expect(report).toMatchObject({ tools: 7, unsampled: [], unstable: ["report"] });
});

test("it meets the contract from outside", () => {
  const kit = here("../node_modules/@kit/cli/bin/kit.js");
  const args = [kit, "conform", here("../bin/csv-report.js"), "--samples", "samples.json"];
  const report = JSON.parse(execFileSync(process.execPath, args, { cwd: workplace(), encoding: "utf8" }));
  expect(report).toMatchObject({ conforms: true, mcp: true, unsampled: [], unstable: ["report"] });
});
