import { writeFileSync } from "node:fs";
import { words } from "./words.mjs";

/** @import { Commit, Context, Note } from "./types.js" */

/** The section of each type of Conventional Commits, for a commit that no model has described. */
const sectionOfType = new Map([
  ["feat", "added"],
  ["fix", "fixed"],
  ["perf", "changed"],
  ...["build", "chore", "ci", "refactor", "style", "test"].map((type) => /** @type {const} */ ([type, "internal"])),
]);

/**
 * Writes the notes. Each commit is in them or in `left_out`, whatever the model has passed over or made up.
 * @param {{ version: string, batches: Commit[][], replies: ({ notes: Note[] } | null)[], file: string }} input
 * @param {Context} ctx
 */
export function draft({ version, batches, replies, file }, { language }) {
  const say = words[language];
  const entries = batches.flatMap((commits, at) =>
    commits.map((commit) =>
      entryOf(
        commit,
        replies[at]?.notes.find(({ id }) => id === commit.id),
      ),
    ),
  );
  const sections = Object.entries(say.sections).flatMap(([section, title]) => {
    const lines = entries
      .filter((entry) => entry.section === section)
      .map(({ id, text }) => `- ${asText(text)} (${id})`);
    return lines.length > 0 ? `### ${title}\n\n${lines.join("\n")}` : [];
  });
  const notes = `## ${asText(version)}\n\n${sections.join("\n\n") || say.nothing}\n`;
  writeFileSync(file, notes);
  const leftOut = entries.filter(({ section }) => section === "internal").map(({ id, subject }) => `${id} ${subject}`);
  return { version, commits: entries.length, notes, left_out: leftOut };
}

/**
 * @param {Commit} commit
 * @param {Note | undefined} note
 */
function entryOf({ id, subject, breaking }, note) {
  const [, type = "", scope, rest] = /^(\w+)(?:\((.*?)\))?!?: (.+)/.exec(subject) ?? [];
  const known = sectionOfType.get(type.toLowerCase());
  const plain = known ? [scope, rest].filter(Boolean).join(": ") : subject;
  // An author's warning of a breaking change outweighs a model's opinion.
  const section = breaking ? "breaking" : (note?.section ?? known ?? "other");
  return { id, subject, section, text: note?.text.trim() || plain };
}

/**
 * One line of Markdown in which only `code` is markup.
 * @param {string} text
 */
function asText(text) {
  const parts = text.replace(/\s+/g, " ").split(/((?<!`)`[^`]+`(?!`))/);
  const line = parts.map((part, at) => (at % 2 ? part : part.replace(/[\\`*_[\]<>&~]/g, "\\$&"))).join("");
  return line.replace(/^[-+#]/, "\\$&").replace(/^(\d+)([.)] )/, "$1\\$2");
}
