import { KitError } from "@kit/contract";
import { fileError } from "../../effects/files.js";
import {
  type Calls,
  holdsSecrets,
  type Known,
  type Parcel,
  type Place,
  type Reply,
  unwrap,
  wrap,
} from "../protocol.js";
import { clearShelves } from "../store.js";
import { conclude, open, record } from "./books.js";
import { endOrphans } from "./children.js";
import type { Host } from "./host.js";
import { performTask } from "./perform-task.js";
import type { ActivityContext } from "./sdk.js";
import type { StepThread } from "./step-thread.js";

type Activities = {
  [Name in keyof Calls]: (parcel: Parcel<Calls[Name][0]>) => Promise<Parcel<Reply<Calls[Name][1]>>>;
};

/** The activities of a worker. `onRefusal` hears why it will not do one. */
export function activitiesOf(
  host: Host,
  steps: StepThread,
  context: () => ActivityContext,
  onRefusal: (error: KitError) => void,
): Activities {
  /** `met` gives the secrets that a result brings to the workflow. */
  function activity<In, Out>(work: (given: In, place: Place) => Out | Promise<Out>, met?: (done: Out) => Known) {
    return async (parcel: Parcel<In>): Promise<Parcel<Reply<Out>>> => {
      try {
        await host.refresh();
        if (parcel.fault) throw KitError.fromBody(parcel.fault);
        const done = await work(unwrap(parcel), parcel);
        return wrap({ done }, parcel, met !== undefined && (parcel.secret || holdsSecrets(met(done))));
      } catch (thrown) {
        const error = fileError(thrown);
        onRefusal(error);
        // It must travel inline, since this worker may have nowhere to store it.
        const refused = { ...error.toBody(), message: error.message.slice(0, 1000), details: { worker: host.name } };
        return wrap({ refused }, parcel, false);
      }
    };
  }

  return {
    open: activity(
      (order) => {
        endOrphans(host.env);
        return open(host, order);
      },
      ({ known }) => known,
    ),
    perform: activity(
      (order, { run }) =>
        beating(context(), (signal) => {
          if (order.again) endOrphans(host.env);
          // A model that is an object cannot be handed to another thread.
          const staysHere = order.task.type === "llm" && typeof host.model.model === "object";
          return staysHere ? performTask(host, run, order, signal) : steps.perform(run, order, signal);
        }),
      ({ found }) => found,
    ),
    record: activity((batch, { run, shelf }) => {
      if (batch.extent.records === shelf) clearShelves(host.find(run).root, run, shelf);
      return record(host, run, batch);
    }),
    finish: activity((ledger, { run }) => {
      endOrphans(host.env);
      return conclude(host, run, ledger);
    }),
    tidy: activity(async (_, { run, shelf }) => {
      clearShelves(host.find(run).root, run, shelf);
      await Promise.all([host.release(run), steps.release(run)]);
      return null;
    }),
  };
}

/** Heartbeats tell the service that this worker lives, and their replies are how a cancellation arrives. */
async function beating<T>(context: ActivityContext, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const timer = setInterval(() => context.heartbeat(), 250);
  try {
    return await work(context.cancellationSignal);
  } finally {
    clearInterval(timer);
  }
}
