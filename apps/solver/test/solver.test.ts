import { spawn } from "node:child_process";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { run } from "@kit/cli";
import { parseErrorEnvelope } from "@kit/contract";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { solver } from "../src/solver.js";

const bin = fileURLToPath(new URL("../bin/solver.js", import.meta.url));
const scratch = () => mkdtempSync(join(tmpdir(), "solver-"));
const solve = (line, host = {}) => run(solver, line.split(" "), { env: {}, ...host });

test("solves, and signs the result with a token that it never shows", async () => {
  const { stdout } = await solve("--steps 100 --label demo --token s3cret", { env: { SOLVER_CFL: "0.25" } });
  const { signature, ...result } = JSON.parse(stdout);
  expect(result).toMatchObject({ label: "demo", steps: 100, cfl: 0.25, max_error: expect.closeTo(0, 3) });
  expect(signature).toBe(createHmac("sha256", "s3cret").update(JSON.stringify(result)).digest("hex"));
  expect(stdout).not.toContain("s3cret");
});

test("refuses an unstable step", async () => {
  expect((await solve("--steps 1 --cfl 7")).exitCode).toBe(2);
});

test("streams a falling residual for each step, which ends at the result's", async () => {
  const lines = (await solve("--steps 20 --stream")).stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines.pop()).toEqual({ event: "summary", records: 20, exit_code: 0 });
  const residuals = lines.map(({ residual }) => residual);
  expect(residuals).toEqual(residuals.toSorted((a, b) => b - a));
  expect(residuals.at(-1)).toBe(JSON.parse((await solve("--steps 20")).stdout).residual);
});

test("shows progress under --human only", async () => {
  expect((await solve("--steps 20 --human")).stderr).toContain("100% 20/20");
  expect((await solve("--steps 20")).stderr).toBe("");
});

test.each(["--json", "--stream"])("draws a heat map that is hottest in the middle (%s)", async (mode) => {
  const cwd = scratch();
  await solve(`--steps 400 --size 17 -o plate.png ${mode}`, { cwd });
  const { width, height, data } = decode(readFileSync(join(cwd, "plate.png")));
  expect([width, height, data[0], data[(data.length - 1) / 2]]).toEqual([527, 527, 0, 255]);
});

test("a dry run computes and writes nothing", async () => {
  const cwd = scratch();
  const { stdout } = await solve("--steps 2000000000 --dry-run -o plate.png", { cwd });
  expect([JSON.parse(stdout).dry_run, readdirSync(cwd)]).toEqual([true, []]);
});

test("Ctrl-C stops it cleanly, with no picture left behind", async () => {
  const cwd = scratch();
  const env = { ...process.env, SOLVER_ERROR_FORMAT: "json" };
  const child = spawn(process.execPath, [bin, "--steps", "2000000000", "--human", "-o", "plate.png"], { cwd, env });
  await once(child.stderr, "readable");
  child.kill("SIGINT");
  const [[status], stdout, stderr] = await Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
  expect([status, stdout, readdirSync(cwd)]).toEqual([130, "", []]);
  expect(parseErrorEnvelope(stderr).error.details.step).toBeGreaterThan(0);
});

test("writes its own skill", async () => {
  const cwd = scratch();
  await solve("skill --out .", { cwd });
  expect(readFileSync(join(cwd, "solver", "SKILL.md"), "utf8")).toContain("`--cfl NUMBER`");
});
