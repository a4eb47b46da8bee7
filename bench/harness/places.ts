import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The root of the repository. */
export const root = fileURLToPath(new URL("../..", import.meta.url));

const parent = join(root, "bench", ".scratch");
mkdirSync(parent, { recursive: true });
const base = mkdtempSync(join(parent, "run-"));
process.on("exit", () => rmSync(base, { recursive: true, force: true }));

/** A new directory that is removed at exit. It is inside bench/, so a program written there can import the peers. */
export function scratch(): string {
  return mkdtempSync(join(base, "dir-"));
}

/** The environment of every measured process: nothing that slows Node's start, and a kit home of this run's own. */
export const cleanEnv: NodeJS.ProcessEnv = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(NODE_|KIT_|FLOWSCRIPT_|OPENAI_)/.test(name)),
  ),
  KIT_HOME: scratch(),
};
