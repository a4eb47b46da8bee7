import { execSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Row, root, scratch } from "../harness/index.js";

const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), "utf8"));

/** What `npm install` of these puts into an empty project: the bytes of its files, and how many packages. */
function installed(...packages: string[]): string {
  const project = scratch();
  const specifiers = packages.map((name) => `"${name}"`).join(" ");
  execSync(`npm install --prefix "${project}" --ignore-scripts --silent --no-audit --no-fund ${specifiers}`);
  const modules = join(project, "node_modules");
  const bytes = readdirSync(modules, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .reduce((sum, { parentPath, name }) => sum + statSync(join(parentPath, name)).size, 0);
  const count = Object.keys(readJson(modules, ".package-lock.json").packages).length;
  return `${(bytes / 1e6).toFixed(1)} MB in ${count} ${count === 1 ? "package" : "packages"}`;
}

/** The peers are the versions that the other suites time. Install scripts are not run, so no native build is counted. */
export default async function* installedSizes(): AsyncIterable<Row> {
  execSync("npm run -s pack", { cwd: root });
  const folder = join(root, "dist", "packages");
  const ours = (names: RegExp) =>
    installed(...readdirSync(folder).flatMap((file) => (names.test(file) ? join(folder, file) : [])));
  const incur = readJson(root, "bench", "package-lock.json").packages["node_modules/incur"].version;
  const peers = readJson(root, "bench", "suites", "flow", "peers", "package.json");
  const langGraph = { ...peers.dependencies, ...peers.devDependencies }["@langchain/langgraph"];

  yield { work: "Installed: @kit/contract", ours: ours(/contract/) };
  yield {
    work: "Installed: @kit/cli",
    ours: ours(/contract|cli/),
    peers: `incur ${incur}, ${installed(`incur@${incur}`)}`,
  };
  yield {
    work: "Installed: @kit/flow, without Temporal",
    ours: ours(/contract|cli|flow/),
    peers: `LangGraph.js ${langGraph}, ${installed(`@langchain/langgraph@${langGraph}`)}`,
  };
}
