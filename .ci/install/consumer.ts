// What a user of the installed packages writes. Each expected error shows that a type was inferred, and is not `any`.
import { command, invoke, opt } from "@kit/cli";
import { describeCommand } from "@kit/cli/describe";
import { compileSchema } from "@kit/cli/json-schema";
import { connect } from "@kit/cli/mcp";
import * as testing from "@kit/cli/testing";
import { type ErrorEnvelope, KitError } from "@kit/contract";
import { type RunStatus, runSkill } from "@kit/flow";
import { runOnTemporal } from "@kit/flow/temporal";

const greet = command({
  summary: "Greet someone",
  input: {
    name: opt.string({ required: true }),
    times: opt.integer({ default: 2 }),
    tone: opt.choice(["warm", "curt"]),
  },
  run({ name, times, tone }, { signal }) {
    tone satisfies "warm" | "curt" | undefined;
    // @ts-expect-error
    times satisfies string;
    // @ts-expect-error
    signal.aborted satisfies string;
    return name.repeat(times);
  },
});

export async function statusOf(skill: string): Promise<RunStatus> {
  const { status } = await runSkill(skill, { input: {} });
  // @ts-expect-error
  status satisfies number;
  return status;
}

export const envelope: ErrorEnvelope = new KitError("UNAVAILABLE", "Down").toEnvelope();
export const subpaths = [describeCommand, compileSchema, connect, testing, runOnTemporal];

void invoke(greet, { name: "a" }).then((greeting) => {
  if (greeting !== "aa") throw new Error(`The command gave ${greeting}`);
});
