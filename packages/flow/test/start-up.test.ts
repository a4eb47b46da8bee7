import { statSync } from "node:fs";
import module from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { bin, call, filesOf, flowscript, makeSkill } from "./skills.js";

const lister = fileURLToPath(new URL("../../cli/test/programs/list-modules.cjs", import.meta.url));

test("a second run loads no YAML parser, schema compiler or model client", async () => {
  const skill = makeSkill(`inputs: { schema: { required: [n] } }\nsteps: [${call("a", "echo")}]`);
  const loaded = async () => {
    const { stderr } = await flowscript(["run", "--skill", skill, "--input", '{"n":1}'], {
      command: [process.execPath, "-r", lister, bin],
    });
    const files = JSON.parse(stderr).flatMap((url) => /(cli|flow|contract)\/dist\/.*/.exec(url)?.[0] ?? []);
    return files.map((file) => file.replace(/-[\w-]{8}\.js$|\.js$/, "")).sort();
  };
  expect(await loaded()).toContain("flow/dist/chunks/compile");
  expect(await loaded()).toMatchInlineSnapshot(`
    [
      "cli/dist/node/chunks/rolldown-runtime",
      "cli/dist/node/chunks/schemas",
      "cli/dist/node/core",
      "cli/dist/node/index",
      "cli/dist/node/json-schema",
      "flow/dist/chunks/core",
      "flow/dist/chunks/rolldown-runtime",
      "flow/dist/flowscript",
    ]
  `);
});

test.skipIf(!module.enableCompileCache)(
  "compiled modules are kept in a private cache, and a home that cannot be made is done without",
  async () => {
    const skill = makeSkill(`steps: [${call("a", "echo")}]`);
    const runWith = (home) =>
      flowscript(["run", "--skill", skill, "--input", "{}"], { env: { KIT_HOME: join(skill, home) } });
    expect((await runWith("home")).status).toBe(0);
    expect(statSync(join(skill, "home")).mode & 0o777).toBe(0o700);
    expect(Object.keys(filesOf(join(skill, "home/cache/code")))).not.toEqual([]);
    expect((await runWith("SKILL.md/home")).status).toBe(0);
  },
);

test("the exports are these", async () => {
  expect(
    Object.keys(await import("../src/index.js"))
      .sort()
      .join(" "),
  ).toBe("checkSkill listRuns loadSkill readRun replayRun resumeRun runSkill skillCommand testSkill toJunit");
});
