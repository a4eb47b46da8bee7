import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";

const root = fileURLToPath(new URL("..", import.meta.url));

/** How to run a page. */
export interface PageSettings {
  /** Where its files are written and its commands run. The default is a new, empty directory. */
  cwd?: string;
  env?: Record<string, string>;
}

/**
 * Follows a page as its reader would, from top to bottom, and fails where it says something untrue.
 *
 * - A block with a title, as in ```` ```js title="hello.mjs" ````, is saved under that name.
 * - In a `console` block each `$ ` line is run by bash, and must print the lines beneath it, on stdout and stderr
 *   together. `…` stands for any text. A command that fails must be followed by `[exit N]`.
 * - Any other block is only for reading.
 *
 * The workspace's packages can be imported, and their commands are on PATH. It gives the directory that it used.
 */
export function runPage(page: string, { cwd = mkdtempSync(join(tmpdir(), "page-")), env }: PageSettings = {}): string {
  const PATH = [installWorkspace(cwd), dirname(process.execPath), process.env.PATH].join(delimiter);
  let ran = 0;
  for (const [, , info = "", body = ""] of readFileSync(join(root, page), "utf8").matchAll(
    /^(`{3,})(.*)\n([\s\S]*?)^\1$/gm,
  )) {
    const title = /title="(.+?)"/.exec(info)?.[1];
    if (title) {
      mkdirSync(dirname(join(cwd, title)), { recursive: true });
      writeFileSync(join(cwd, title), body, { mode: body.startsWith("#!") ? 0o755 : 0o644 });
    }
    if (info !== "console") continue;
    for (const example of body.split(/^\$ /m).slice(1)) {
      const [, command = "", shown = ""] = /^((?:.*\\\n)*.*)\n([\s\S]*)$/.exec(example) ?? [];
      const options = { cwd, env: { ...process.env, PATH, ...env }, encoding: "utf8", timeout: 100_000 } as const;
      const { stdout, status } = spawnSync("bash", ["-o", "pipefail", "-c", `exec 2>&1; ${command}`], options);
      const printed = `${stdout}${status === 0 ? "" : `[exit ${status}]`}`.trim();
      const parts = shown.trim().split("…");
      const pattern = new RegExp(`^${parts.map((part) => part.replace(/[^\w\s]/g, "\\$&")).join("[\\s\\S]*")}$`);
      // A wildcard must not hide a failure.
      const asShown = pattern.test(printed) && (status === 0 || shown.includes(`[exit ${status}]`));
      if (!asShown) expect(printed, `${page}: $ ${command}`).toBe(shown.trim());
      ran++;
    }
  }
  expect(ran, `${page} has no command to run`).toBeGreaterThan(0);
  return cwd;
}

/** Links every workspace package into `directory`, as an install would, and gives the directory of their commands. */
export function installWorkspace(directory: string): string {
  const bin = join(directory, "node_modules", ".bin");
  mkdirSync(bin, { recursive: true });
  const folders = ["packages", "apps"].flatMap((parent) =>
    readdirSync(join(root, parent)).map((name) => join(root, parent, name)),
  );
  for (const folder of folders.filter((path) => existsSync(join(path, "package.json")))) {
    const manifest: { name: string; bin?: Record<string, string> } = JSON.parse(
      readFileSync(join(folder, "package.json"), "utf8"),
    );
    const link = join(directory, "node_modules", manifest.name);
    mkdirSync(dirname(link), { recursive: true });
    if (!existsSync(link)) symlinkSync(folder, link, "junction");
    for (const [name, file] of Object.entries(manifest.bin ?? {})) {
      writeFileSync(join(bin, name), `#!/bin/sh\nexec node ${JSON.stringify(join(folder, file))} "$@"\n`, {
        mode: 0o755,
      });
    }
  }
  return bin;
}
