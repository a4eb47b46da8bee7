// Runs every suite in suites/, or those whose names start with one of the arguments. It fails if a target is missed.
import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { formatTable, type Row, type Suite } from "./harness/table.js";

const folder = new URL("suites/", import.meta.url);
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
  const rows: Row[] = [];
  try {
    const suite: Suite = (await import(new URL(`${name}.ts`, folder).href)).default;
    for await (const row of suite()) rows.push(row);
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
  }
  console.log(formatTable(rows));
  if (rows.some(({ target }) => target && !target.met)) process.exitCode = 1;
}
