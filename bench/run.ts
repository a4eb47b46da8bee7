// Runs every suite in suites/, or those whose names start with one of the arguments. It fails if a target is missed.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { fileURLToPath } from "node:url";

const folder = new URL("suites/", import.meta.url);
const runner = fileURLToPath(new URL("harness/run-suite.ts", import.meta.url));
const all = readdirSync(folder).flatMap((file) => (file.endsWith(".ts") ? file.slice(0, -3) : []));
const wanted = process.argv.slice(2);
const unknown = wanted.find((prefix) => !all.some((name) => name.startsWith(prefix)));
if (unknown) {
  console.error(`No suite starts with ${unknown}. The suites are: ${all.join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${process.platform}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
for (const name of all.filter((name) => wanted.length === 0 || wanted.some((prefix) => name.startsWith(prefix)))) {
  console.log(`\n## ${name}\n`);
  // A process that has grown takes longer to start others, which would be added to every later suite's figures.
  const { status } = spawnSync(process.execPath, [...process.execArgv, runner, name], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
