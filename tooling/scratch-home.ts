import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Keeps tests away from the user's caches, daemons, model and proxy, and removes every temporary file that they make. */
export default function setup(): () => void {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "kit-")));
  for (const name of Object.keys(process.env)) {
    if (/^(KIT_(?!TEST_)|FLOWSCRIPT_|OPENAI_|MINIMIZE_AGENT_|MINIMAL_FLOWSCRIPT_)/.test(name)) delete process.env[name];
    if (/^(https?|all|no)_proxy$/i.test(name)) delete process.env[name];
  }
  process.env.TMPDIR = scratch;
  process.env.KIT_HOME = join(scratch, "home");
  return () => rmSync(scratch, { recursive: true, force: true });
}
