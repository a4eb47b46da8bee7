// Puts the three packages in dist/node_modules, where the root's `bin` points. In a checkout they are links, which cost
// nothing. When npm installs the repository somewhere else, as from git, they are built and unpacked from their tarballs.
import { execSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync, symlinkSync, unlinkSync } from "node:fs";
import { join, resolve, sep } from "node:path";

const { INIT_CWD = ".", npm_command, npm_config_global, npm_config_location, _PACOTE_NO_PREPARE_ } = process.env;
const { npm_config_user_agent = "", npm_package_name = "", npm_package_resolved = "" } = process.env;
const here = realpathSync(".");
const modules = join("dist", "node_modules");

const isGlobal = npm_config_global === "true" || npm_config_location === "global";
const calledFromWithin = (realpathSync(INIT_CWD) + sep).startsWith(here + sep);
// From git, npm runs this twice: in an install of its clone, which has that variable, and again just before it packs.
const packing = !calledFromWithin || npm_command === "pack" || (isGlobal && !_PACOTE_NO_PREPARE_);

if (npm_command === "install" && npm_config_user_agent.startsWith("npm/")) forgetPnpmInstall();
if (packing) unpack();
else link();
if (isGlobal && npm_package_resolved.includes("git-clone") && packing) unlinkClone();

/** npm has just rearranged node_modules, and pnpm would go on believing its own record of it. */
function forgetPnpmInstall() {
  for (const name of [".modules.yaml", ".pnpm-workspace-state-v1.json", ".pnpm/lock.yaml"]) {
    rmSync(join("node_modules", name), { force: true });
  }
}

function link() {
  rmSync(modules, { recursive: true, force: true });
  mkdirSync(join(modules, "@kit"), { recursive: true });
  for (const name of readdirSync("packages")) {
    symlinkSync(resolve("packages", name), join(modules, "@kit", name), "junction");
  }
}

function unpack() {
  // The outer npm hands its flags down, and these would send the inner installs elsewhere or leave out the build tools.
  const outer = /^npm_config_(global|location|prefix|local_prefix|omit|production|dry_run|json)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !outer.test(name)));
  /** @param {string} command */
  const run = (command) => execSync(command, { env, stdio: ["ignore", 2, 2] });
  run("npm run -s pack");
  rmSync(modules, { recursive: true, force: true });
  const tarballs = readdirSync(join("dist", "packages")).map((name) => `./dist/packages/${name}`);
  run(`npm install --prefix dist --no-save --no-audit --no-fund --loglevel error ${tarballs.join(" ")}`);
}

/**
 * In a global install from git, npm first links its temporary clone into the global folder, and would then unpack
 * through that link into its own cache, where the next clean-up would delete the commands.
 */
function unlinkClone() {
  const target = join(execSync("npm root --global", { encoding: "utf8" }).trim(), npm_package_name);
  if (!existsSync(target) || realpathSync(target) !== here) return;
  unlinkSync(target);
  mkdirSync(target);
}
