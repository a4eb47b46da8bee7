// Run in a package's folder, with `add` before it is packed and `remove` after. A tarball has no ../../docs, so it gets
// its own copy of the pages that its README leads to, and a README that points there.
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, posix } from "node:path";

const [inCheckout, inTarball] = ["](../../docs/", "](docs/"];
const link = /\[([^\]]*)\]\((?![a-z]+:|#)([^)#\s]+)[^)\s]*\)/g;
const readme = readFileSync("README.md", "utf8").replaceAll(inTarball, inCheckout);
const own = `../packages/${basename(process.cwd())}/`;
const isAdding = process.argv[2] === "add";

rmSync("docs", { recursive: true, force: true });
if (isAdding) copyPages();
writeFileSync("README.md", isAdding ? readme.replaceAll(inCheckout, inTarball) : readme);

function copyPages() {
  mkdirSync("docs");
  const pages = new Set([...readme.matchAll(link)].map(([, , target = ""]) => basename(target)));
  for (const page of pages) {
    const [from, to] = [`../../docs/${page}`, `docs/${page}`];
    if (!page.endsWith(".md")) copyFileSync(from, to);
    else writeFileSync(to, readFileSync(from, "utf8").replace(link, shipped));
  }

  /**
   * A link to another page brings that page along. One that leads out of the package becomes a path.
   * @param {string} whole
   * @param {string} text
   * @param {string} target
   */
  function shipped(whole, text, target) {
    if (target.startsWith(own)) return `[${text}](../${target.slice(own.length)})`;
    if (target.startsWith("../")) return `${text} (\`${posix.join("docs", target)}\` in the repository)`;
    pages.add(target);
    return whole;
  }
}
