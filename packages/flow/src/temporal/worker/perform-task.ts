import { KitError, toJson } from "@kit/contract";
import { perform } from "../../effects/perform.js";
import type { Env, TaskChannel, World } from "../../effects/world.js";
import type { Task } from "../../machine/index.js";
import { type Calls, fromJson, type Known, type Performed, type RunRef, type Timed } from "../protocol.js";
import type { Host } from "./host.js";

/** How long a task has to unwind once it is cancelled, in milliseconds. A function that ignores its signal is left behind. */
export const grace = 2000;

/** What a task's activity is told. */
export type TaskOrder = Calls["perform"][0];

/** Performs a task. It throws only if the task has not begun. */
export function performTask(
  host: Host,
  run: RunRef,
  { task, terms, inputs }: TaskOrder,
  cancelled: AbortSignal,
): Promise<Performed> {
  return host.use(run, terms, (world) => performIn(task, world, inputs, cancelled));
}

async function performIn(task: Task, world: World, inputs: string[], cancelled: AbortSignal): Promise<Performed> {
  const reports: Timed[] = [];
  // Through JSON at once, as the local journal takes it: the step may change the value later.
  const report: TaskChannel["report"] = (actor, event, payload) =>
    void reports.push({ actor, event, payload: fromJson(toJson(payload)), timestamp: Date.now() / 1000 });
  const controller = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const abandoned = new Promise<never>((_, reject) => {
    const cancel = (): void => {
      controller.abort(new KitError("INTERRUPTED", "The step was cancelled"));
      timer = setTimeout(reject, grace);
    };
    if (cancelled.aborted) cancel();
    else cancelled.addEventListener("abort", cancel);
  });
  world.secrets.addInput(inputs);
  const ending = await Promise.race([perform(task, world, { signal: controller.signal, report }), abandoned]).then(
    (result) => ({ result }),
    (thrown) => (controller.signal.aborted ? {} : { error: KitError.from(thrown).toBody() }),
  );
  clearTimeout(timer);
  const performed = { ...ending, reports: [...reports] };
  return { ...performed, found: secretsIn(performed, world, inputs) };
}

/** The secrets that the workflow may not know of yet. */
function secretsIn(value: unknown, world: World, known: string[]): Known {
  const names = new Set(world.secrets.conceal(value).marks?.map(([, , name]) => name));
  const old = new Set(known);
  return {
    inputs: world.secrets.inputs.filter((input) => !old.has(input)),
    variables: variablesNamed(names, world.setting.env),
  };
}

/** The variables that these marks stand for. */
export function variablesNamed(marks: Iterable<string>, env: Env): Known["variables"] {
  return [...marks].flatMap((mark) => {
    const [kind, name = ""] = mark.split(":");
    const value = kind === "key" ? env[name]?.trim() : kind === "env" ? env[name] : undefined;
    return value ? [[name, value]] : [];
  });
}
