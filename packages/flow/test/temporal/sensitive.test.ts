import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, filesOf, flowscript, makeSkill, readJson, readText, scratch, until, writeFiles } from "../skills.js";
import { answer, onTemporal, resume, run, useCluster } from "./cluster.js";
import { login } from "./flows.js";

const open = "inputs: { schema: { type: object } }\n";
const files = {
  "scripts/login.mjs": login,
  "scripts/hold.mjs": `import { existsSync, writeFileSync } from "node:fs";
writeFileSync("held", "");
while (!existsSync("go")) await new Promise((resolve) => setTimeout(resolve, 20));`,
};
const use = (value: string) =>
  `{ id: use, type: call, module: scripts/login.mjs, export: login, input: { password: "\${${value}}" } }`;
const bindingFile = "runs/r/runtime/temporal/workflow.json";
const home = () => ({ env: { KIT_HOME: scratch() } });

onTemporal("sensitive values", () => {
  const cluster = useCluster();

  test.each(["terminated", "forgotten"])("one that a step gave outlasts a workflow that is %s", async (fate) => {
    const skill = makeSkill(
      `${open}returns: \${use.output.result.length}
steps:
  - { id: sure, type: ask, question: Sure?, approval: true, next: issue }
  - { id: issue, type: call, module: scripts/login.mjs, export: issue, next: hold }
  - { id: hold, type: script, command: { executable: node, args: [scripts/hold.mjs] }, idempotent: true, next: use }
  - ${use("issue.output.result")}`,
      files,
    );
    const [queue, first] = [cluster.queue(), home()];
    await cluster.worker([skill], queue, home());
    expect((await flowscript([...run(skill), ...queue], first)).status).toBe(5);
    expect((await answer(skill, true, [...queue, "--detach"])).status).toBe(0);
    await until(() => readText(skill, "runs/r/runtime/trace.jsonl").includes('"step_id":"hold"'));
    const binding = readJson(skill, bindingFile);
    await cluster.service.cli("workflow", "terminate", "--workflow-id", binding.workflow_id);
    writeFiles(skill, { go: "" });
    expect(JSON.stringify(filesOf(join(skill, "runs")))).not.toContain("issued-by-a-step");
    if (fate === "forgotten") {
      // That namespace has never heard of it, so only the machine that began the run has its key.
      writeFiles(skill, { [bindingFile]: { ...binding, namespace: "other" } });
      await cluster.worker([skill], [...queue, "--namespace", "other"], home());
      expect((await flowscript([...resume(skill), ...queue], home())).error.code).toBe("MISSING_VARIABLE");
    }
    const { json, stderr } = await flowscript([...resume(skill), ...queue], fate === "forgotten" ? first : home());
    expect(json.output, stderr).toBe("issued-by-a-step".length);
    expect(readdirSync(join(skill, "runs/r/runtime/temporal"))).toEqual(["workflow.json"]);
  });

  test.each([
    ["are given", use("item")],
    [
      "steps give",
      `${call("make", "value", 'input: { value: "made-${item}" }, next: use')}, ${use("make.output.result")}`,
    ],
  ])("what is stored for each step does not grow with the number that %s", async (_, steps) => {
    const skill = makeSkill(
      `${open}steps:
  - { id: each, type: for_each, over: "\${user.input.items}", concurrency: 10, steps: [${steps}], next: hold }
  - { id: hold, type: script, command: { executable: node, args: [scripts/hold.mjs] } }`,
      files,
    );
    const items = Array.from({ length: 100 }, (_, at) => `password-${at}-`.padEnd(500, "x"));
    const queue = cluster.queue();
    for (const options of [home(), home()]) await cluster.worker([skill], queue, options);
    const client = cluster.start([...run(skill, { items }), ...queue]);
    await until(() => existsSync(join(skill, "held")));
    const stored = Object.keys(filesOf(join(skill, "runs/r/runtime/temporal")));
    const sizes = stored.map((file) => statSync(join(skill, "runs/r/runtime/temporal", file)).size);
    writeFiles(skill, { go: "" });
    expect((await client.ended).status).toBe(0);
    expect(sizes.length).toBeGreaterThan(items.length);
    expect(sizes.filter((size) => size > items.join("").length / 2).length).toBeLessThan(items.length / 2);
    expect(JSON.stringify(filesOf(join(skill, "runs")))).not.toContain("made-password-");
  });
});
