import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { root } from "./places.js";

/** A Node that the peers which need 24 can run on: this one, `BENCH_NODE_24`, or one from conda-forge. */
export function node24(): string {
  if (Number.parseInt(process.versions.node, 10) >= 24) return process.execPath;
  if (process.env.BENCH_NODE_24) return process.env.BENCH_NODE_24;
  const prefix = join(root, "bench", "node_modules", ".cache", "node24");
  if (!existsSync(prefix))
    execFileSync("micromamba", ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", "nodejs=24"]);
  return join(prefix, "bin", "node");
}
