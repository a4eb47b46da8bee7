// Writes recordings.json from scripted replies, so that a change to a prompt or to the digest needs no model.
import { fileURLToPath } from "node:url";
import { testSkill } from "@kit/flow";

const replies = {
  submit_skill_inputs: { file: "tests/orders.csv", group_by: "region" },
  submit_interpretation: {
    summary: "The data needs cleaning before it is used.",
    key_findings: ["Some values are missing, so totals would be too low."],
    recommendations: ["Fill in the missing values at their source."],
  },
};

const model = {
  name: "scripted",
  submit: async ({ tool }) => ({ value: replies[tool.name], sourceFormat: "scripted" }),
};
const { cases, failed } = await testSkill(fileURLToPath(new URL("..", import.meta.url)), { record: true, model });
for (const { name, faults = [] } of cases) for (const fault of faults) console.error(`${name}: ${fault}`);
process.exitCode = failed > 0 ? 1 : 0;
