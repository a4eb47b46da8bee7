import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, realpathSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Refusal, words } from "./words.mjs";

/** @import { Context, Say } from "./types.js" */

const unreleased = Object.values(words).map((say) => say.unreleased.toLowerCase());

/**
 * A changelog's text, which is empty if it is yet to be made.
 * @param {string} path
 * @param {Say} say
 */
export function readChangelog(path, say) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats && existsSync(dirname(path))) return "";
  const bytes = stats?.isFile() && readFileSync(path);
  if (!bytes || !isUtf8(bytes)) throw new Refusal(say.changelog(path), "changelog");
  return bytes.toString();
}

/**
 * A version or a heading, without what differs between `v1.2.0` and `[1.2.0] - 2025-01-31`.
 * @param {string} text
 */
function nameOf(text) {
  return text
    .replace(/[\\[]/g, "")
    .replace(/\].*| [-–(].*/, "")
    .replace(/^v(?=\d)/i, "")
    .trim()
    .toLowerCase();
}

/** @param {string} text */
function sectionsOf(text) {
  return [...text.matchAll(/(?<=^\ufeff?)## +(.+)/gm)].map((found) => ({
    name: nameOf(found[1] ?? ""),
    at: found.index,
  }));
}

/**
 * Whether a changelog has a section for a version.
 * @param {string} text
 * @param {string} version
 */
export function hasSection(text, version) {
  return sectionsOf(text).some(({ name }) => name === nameOf(version));
}

/**
 * Puts the notes above the latest release. It does nothing if they are there, so it is safe to repeat.
 * @param {{ changelog: string, version: string, notes: string }} input
 * @param {Context} ctx
 */
export function publish({ changelog, version, notes }, { language }) {
  const say = words[language];
  const text = readChangelog(changelog, say) || `# ${say.title}\n`;
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const section = notes.replaceAll("\n", eol);
  if (text.includes(section)) return;
  // The file may have changed while the run waited for approval.
  if (hasSection(text, version)) throw new Error(say.taken(version, changelog));
  const at = sectionsOf(text).find(({ name }) => !unreleased.includes(name))?.at;
  const whole =
    at === undefined ? text.trimEnd() + eol + eol + section : text.slice(0, at) + section + eol + text.slice(at);
  const [file, mode] = existsSync(changelog) ? [realpathSync(changelog), statSync(changelog).mode] : [changelog];
  const part = `${file}.${process.pid}.part`;
  writeFileSync(part, whole, { mode });
  renameSync(part, file);
}
