import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { awkward, awkwardBranch, awkwardFile, nested, releaseNotes } from "../shown-runs.js";
import { flowscript, scratch, writeFiles } from "../skills.js";
import { open, shoot, tools } from "./chromium.js";

const shipped = () => fileURLToPath(new URL("../../../../skills/csv-quality-report", import.meta.url));

const skills = [
  ["nested", nested, ["both", "left", "right", "inner", "more", "on error", "mend"]],
  ["release", releaseNotes, ["each_commit", "${read_log.output.result}", "find_issue", "approved"]],
  ["shipped", shipped, ["read_request", "needs_input", "hand_over"]],
  ["awkward", awkward, [awkwardFile, awkwardBranch, "subgraph", "digraph", "检查-1", "_x_"]],
];

async function pageWith(body: string) {
  const directory = scratch();
  writeFiles(directory, {
    "page.html": `<!doctype html><meta charset="utf-8"><style>svg { max-height: 98vh }</style><body>${body}`,
  });
  return open(join(directory, "page.html"));
}

const readings = ["mermaid-11", "mermaid-13"].flatMap((reader) => skills.map((skill) => [reader, ...skill]));

test.each(readings)("%s draws the %s skill, with its words as they are", async (reader, name, make, words) => {
  const { stdout } = await flowscript(["graph", "--skill", make()]);
  const page = await pageWith("");
  await page.addScriptTag({ path: tools.resolve(`${reader}/dist/mermaid.min.js`) });
  const drawn = await page.evaluate(async (text) => {
    document.body.innerHTML = (await mermaid.render("flow", text)).svg;
    return [...document.querySelectorAll("#flow > g")].map((part) => part.textContent).join("\n");
  }, stdout);
  await shoot(page, `${reader}-${name}`);
  // A space is lost where Mermaid breaks a line.
  for (const word of words) expect(drawn.replace(/[ \u2060]/g, "")).toContain(word.replaceAll(" ", ""));
});

test.each(skills)("Graphviz draws the %s skill, with its words as they are", async (name, make, words) => {
  const { stdout } = await flowscript(["graph", "--skill", make(), "--format", "dot"]);
  const page = await pageWith(execFileSync("dot", ["-Tsvg"], { input: stdout, encoding: "utf8" }));
  const drawn = (await page.locator("text").allTextContents()).join("\n");
  await shoot(page, `dot-${name}`);
  for (const word of words) expect(drawn).toContain(word);
});
