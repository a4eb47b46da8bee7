import { expect, test } from "vitest";
import { flowscript, isRunning, marksOf, readJson, until, writeFiles } from "../skills.js";
import { onTemporal, resume, useCluster } from "./cluster.js";
import { heldSkill, midway, pidsOf } from "./held.js";

const workflowOf = (skill: string) => [
  "--workflow-id",
  readJson(skill, "runs/r/runtime/temporal/workflow.json").workflow_id,
];

onTemporal("when an operator steps in", () => {
  const cluster = useCluster(["frontend.WorkflowPauseEnabled=true"]);

  test.each([["terminate"], ["cancel"], ["reset", "--type", "LastWorkflowTask", "--reason", "A test"]])(
    "after a %s, no step is repeated unasked, and the run goes on from its journal",
    async (...verb) => {
      const skill = heldSkill("idempotent: false");
      const { queue, client } = await midway(cluster, skill);
      const shown = ["runs", "--skill", skill, "--run-id", "r", "--temporal", cluster.service.address];
      const { status, workflow_id } = (await flowscript(shown)).json;
      expect(status).toBe("running");
      await cluster.service.cli("workflow", ...verb, "--workflow-id", workflow_id);
      await until(() => client.child.exitCode !== null || pidsOf(skill).length > 1);
      expect(pidsOf(skill)).toHaveLength(1);
      expect((await client.ended).error.code).toBe("INTERRUPTED");
      expect((await flowscript(shown)).json).toMatchObject({ status: "interrupted", unfinished: ["held"] });
      expect((await flowscript([...resume(skill), ...queue])).error.code).toBe("OUTCOME_UNKNOWN");
      await until(() => !pidsOf(skill).some(isRunning));
      writeFiles(skill, { go: "" });
      expect((await flowscript([...resume(skill), ...queue, "--retry-unfinished"])).status).toBe(0);
      expect(marksOf(skill)).toEqual(["before", "after"]);
    },
  );

  test.each(["reset", "pause"])("a step whose activity gets a %s is cut off, and not repeated", async (verb) => {
    const skill = heldSkill("idempotent: false");
    const { client } = await midway(cluster, skill);
    const described = await cluster.service.cli("workflow", "describe", ...workflowOf(skill), "-o", "json");
    const [{ activityId }] = JSON.parse(described).pendingActivities;
    await cluster.service.cli("activity", verb, ...workflowOf(skill), "--activity-id", activityId);
    await until(() => client.child.exitCode !== null || pidsOf(skill).length > 1);
    expect(pidsOf(skill)).toHaveLength(1);
    expect((await client.ended).error.code).toBe("OUTCOME_UNKNOWN");
  });

  test("a paused workflow is still under way", async () => {
    const skill = heldSkill("idempotent: true");
    const { client } = await midway(cluster, skill);
    await cluster.service.cli("workflow", "pause", ...workflowOf(skill), "--reason", "A test");
    const listed = await flowscript(["runs", "--skill", skill, "--temporal", cluster.service.address]);
    expect(listed.json.runs).toMatchObject([{ status: "running" }]);
    await cluster.service.cli("workflow", "unpause", ...workflowOf(skill), "--reason", "A test");
    writeFiles(skill, { go: "" });
    expect((await client.ended).status).toBe(0);
  });
});
