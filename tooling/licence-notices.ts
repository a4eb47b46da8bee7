import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Plugin } from "rolldown";

const fileName = "THIRD-PARTY-LICENSES.md";
const licenceFile = /^(licen[cs]e|notice|copying)([-_]\w+)?(\.(md|txt))?$/i;

/** The folders of the libraries bundled so far. A package's builds share one process, and one file of notices. */
const libraries = new Set<string>();

/** Writes the licence of every bundled library beside the bundle, as those licences ask. */
export function licenceNotices(): Plugin {
  return {
    name: "licence-notices",
    generateBundle(_options, files) {
      for (const id of Object.values(files).flatMap((file) => (file.type === "chunk" ? file.moduleIds : []))) {
        const folder = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0];
        if (folder && existsSync(folder)) libraries.add(folder);
      }
      if (libraries.size === 0) return;
      const notices = [...new Set([...libraries].map(noticeOf))].sort();
      const source = ["# Licences of the bundled libraries", ...notices].join("\n\n");
      this.emitFile({ type: "asset", fileName, source: `${source}\n` });
    },
  };
}

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  // A library may carry others inside it, each with a licence in its own folder.
  const texts = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => licenceFile.test(basename(file)) && !file.includes("node_modules"))
    .sort()
    .map((file) => `\`\`\`\`text\n${readFileSync(join(folder, file), "utf8").trim()}\n\`\`\`\``);
  if (texts.length === 0) throw new Error(`${name} is bundled, but has no licence file to ship`);
  return [`## ${name} ${version} (${license})`, ...texts].join("\n\n");
}
