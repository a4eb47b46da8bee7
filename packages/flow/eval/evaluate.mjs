// Runs the room-booking skill on each line of requests.jsonl. Usage: node evaluate.mjs ENDPOINT MODEL
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { runSkill } from "@kit/flow";

const [endpoint, model] = process.argv.slice(2);
if (!endpoint || !model) throw new Error("Usage: node evaluate.mjs ENDPOINT MODEL");
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** One real run. `inputs` is what the llm step wrote, if it ended with a valid reply. */
async function attempt(request, workDir) {
  let repairs = 0;
  const onEvent = ({ event }) => {
    if (event === "model_repair") repairs++;
  };
  const result = await runSkill(here("room-booking"), { request, endpoint, model, language: "en", workDir, onEvent });
  if (result.failure?.class === "environment") throw new Error(result.error);
  if (!result.completed_steps.includes("read_request")) return { repairs, error: result.error };
  const inputs = JSON.parse(readFileSync(join(result.work_dir, "runs", result.run_id, "booking.json"), "utf8"));
  return { repairs, inputs, complete: result.status === "success" };
}

const workDir = mkdtempSync(join(tmpdir(), "flow-eval-"));
const rows = [];
try {
  for (const line of readFileSync(here("requests.jsonl"), "utf8").trim().split("\n")) {
    const { request, inputs: wanted } = JSON.parse(line);
    const row = await attempt(request, workDir);
    rows.push({ ...row, right: isDeepStrictEqual(row.inputs, wanted) });
    console.error(JSON.stringify({ request, ...rows.at(-1) }));
  }
} finally {
  rmSync(workDir, { recursive: true, force: true });
}

const share = (counts) => `${rows.filter(counts).length}/${rows.length}`;
console.table({
  "valid without repair": share(({ inputs, repairs }) => inputs && repairs === 0),
  "valid with repair": share(({ inputs }) => inputs),
  "valid with no field left out": share(({ complete }) => complete),
  "right without repair": share(({ right, repairs }) => right && repairs === 0),
  "right with repair": share(({ right }) => right),
});
