import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { root } from "./places.js";

/** A Node that the peers which need 24 can run on: this one, `BENCH_NODE_24`, or one from conda-forge. */
export function node24(): string {
  if (Number.parseInt(process.versions.node, 10) >= 24) return process.execPath;
  if (process.env.BENCH_NODE_24) return process.env.BENCH_NODE_24;
  return join(execFileSync(join(root, ".ci", "conda-tool"), ["nodejs=24"], { encoding: "utf8" }).trim(), "node");
}
