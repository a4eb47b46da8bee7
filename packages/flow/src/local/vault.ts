import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { kitHome, sha256 } from "@kit/cli/json-schema";
import type { World } from "../effects/world.js";

// A command's sensitive inputs are masked in a run's files, but resuming needs them. They wait in a private file
// outside the run until it has succeeded.

function vaultOf({ setting }: World, runtime: string): string {
  return join(kitHome(setting.env), "secrets", sha256(join(setting.root, runtime)));
}

/** Keeps each sensitive input of a run as it is seen. `runtime` is the run's runtime directory, relative to the skill. */
export function keepInputs(world: World, runtime: string): void {
  world.secrets.keepInputsWith((inputs) => {
    const file = vaultOf(world, runtime);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(`${file}.part`, JSON.stringify(inputs), { mode: 0o600 });
    renameSync(`${file}.part`, file);
  });
}

/** Takes back the sensitive inputs that an earlier process kept. */
export function restoreInputs(world: World, runtime: string): void {
  const file = vaultOf(world, runtime);
  if (existsSync(file)) world.secrets.restoreInputs(JSON.parse(readFileSync(file, "utf8")));
}

/** Removes a run's sensitive inputs. */
export function forgetInputs(world: World, runtime: string): void {
  if (world.secrets.has("input:0")) rmSync(vaultOf(world, runtime), { force: true });
}
