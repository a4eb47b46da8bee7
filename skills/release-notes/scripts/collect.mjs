import { readFileSync } from "node:fs";
import { hasSection, readChangelog } from "./changelog.mjs";
import { parseLog, readRange } from "./git-log.mjs";
import { Refusal, words } from "./words.mjs";

/** @import { Context, Inputs, Logged, Say } from "./types.js" */

const mostCommits = 5000;

/** Few enough commits, and little enough of each, for a small model. */
const batchSize = 10;
const bodyLength = 600;

/**
 * A release's name and its commits in batches, as a status.
 * @param {{ inputs: Inputs }} input
 * @param {Context} ctx
 */
export async function collect({ inputs }, ctx) {
  const say = words[ctx.language];
  try {
    const { log, tag } = inputs.log
      ? readSaved(inputs.log, inputs, say)
      : await readRange(inputs, mostCommits, say, ctx);
    const commits = parseLog(log);
    if (commits.length === 0) throw inputs.log ? new Refusal(say.log(inputs.log), "log") : new Refusal(say.empty());
    if (commits.length > mostCommits) throw new Refusal(say.many(mostCommits), inputs.log ? "log" : "from");
    const version = inputs.version ?? tag ?? say.unreleased;
    if (inputs.changelog && hasSection(readChangelog(inputs.changelog, say), version)) {
      throw new Refusal(say.taken(version, inputs.changelog), "version");
    }
    return { state: "valid", version, batches: inBatches(commits) };
  } catch (error) {
    if (error instanceof Refusal) return error.status;
    throw error;
  }
}

/**
 * @param {string} log
 * @param {Inputs} inputs
 * @param {Say} say
 */
function readSaved(log, { from, to }, say) {
  if (from || to) throw new Refusal(say.range());
  try {
    return { log: new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(log)), tag: undefined };
  } catch {
    throw new Refusal(say.log(log), "log");
  }
}

/** @param {Logged[]} commits */
function inBatches(commits) {
  const brief = commits.map(({ hash, subject, body }) => ({
    id: hash.slice(0, 10),
    subject,
    body: [...body].slice(0, bodyLength).join(""),
    breaking: /^\w+(\(.*?\))?!:/.test(subject) || /^BREAKING[ -]CHANGE:/m.test(body) || undefined,
  }));
  const count = Math.ceil(brief.length / batchSize);
  return Array.from({ length: count }, (_, at) => brief.slice(at * batchSize, (at + 1) * batchSize));
}
