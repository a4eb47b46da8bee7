// Builds the three packages afresh, since a cached build leaves older files in place, and packs them into dist/packages.
import { execSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";

const folder = join("dist", "packages");
/** @param {string} command */
const inEachPackage = (command) =>
  execSync(`pnpm --filter "./packages/*" ${command}`, { encoding: "utf8", stdio: "pipe" });

rmSync(folder, { recursive: true, force: true });
inEachPackage("build");
inEachPackage(`pack --pack-destination "${resolve(folder)}"`);
for (const name of readdirSync(folder)) console.log(join(folder, name));
