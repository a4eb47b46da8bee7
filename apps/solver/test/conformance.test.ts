import { execFileSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { assertParity } from "@kit/cli/testing";
import { expect, test } from "vitest";
import { solver } from "../src/solver.js";

const samples = { solver: { steps: 20, label: "007", token: "s3cret" } };

test("its command line and its MCP tool agree", async () => {
  expect(await assertParity(solver, { samples })).toMatchObject({ tools: 2, unsampled: ["sweep"], unstable: [] });
});

test("it meets the contract from outside", () => {
  const file = join(mkdtempSync(join(tmpdir(), "solver-")), "samples.json");
  writeFileSync(file, JSON.stringify(samples));
  const cwd = fileURLToPath(new URL("..", import.meta.url));
  const args = ["node_modules/@kit/cli/bin/kit.js", "conform", "bin/solver.js", "--samples", file];
  const report = JSON.parse(execFileSync(process.execPath, args, { cwd, encoding: "utf8" }));
  expect(report).toMatchObject({ conforms: true, mcp: true, unsampled: ["sweep"], unstable: [] });
});
