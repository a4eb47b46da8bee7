import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { bin, call, flowscript, makeSkill } from "./skills.js";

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

test("the exports are these", async () => {
  expect(
    Object.keys(await import("../src/index.js"))
      .sort()
      .join(" "),
  ).toBe("checkSkill listRuns loadSkill readRun replayRun resumeRun runSkill skillCommand testSkill toJunit");
});
