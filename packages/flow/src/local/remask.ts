import { closeSync, fdatasyncSync, openSync, renameSync, writeFileSync } from "node:fs";
import { toJson } from "@kit/contract";
import type { Secrets } from "../effects/secrets.js";
import { masked } from "./journal.js";
import { readJournal } from "./journal-file.js";

// A sensitive input that came in the user's words, in a model's reply or through another step was recorded before
// anything knew it to be one. Only inputs are masked late: a variable's value may change, and earlier text must not.

/** Whether a journal shows a sensitive input. */
export function showsInputs(file: string, secrets: Secrets): boolean {
  const inputs = secrets.inputsAnd([]);
  for (const { payload } of readJournal(file)) if (inputs.conceal(payload).marks) return true;
  return false;
}

/** Replaces a journal, whole, by one with the same records and every sensitive input masked. */
export function remask(file: string, secrets: Secrets): void {
  const inputs = secrets.inputsAnd([]);
  const byOthers = new Map([["", inputs]]);
  const draft = openSync(`${file}.part`, "w");
  try {
    for (let record of readJournal(file)) {
      const { payload, masked: marks = [] } = record;
      if (inputs.conceal(payload).marks) {
        const others = [...new Set(marks.map(([, , name]) => name))].filter((name) => !inputs.has(name));
        const known = byOthers.get(others.join()) ?? secrets.inputsAnd(others);
        byOthers.set(others.join(), known);
        record = masked({ ...record, payload: known.reveal(payload, marks) }, known);
      }
      writeFileSync(draft, `${toJson(record)}\n`);
    }
    fdatasyncSync(draft);
  } finally {
    closeSync(draft);
  }
  renameSync(`${file}.part`, file);
}
