import type { PageAsk } from "../types.js";
import type { Select } from "./app.js";
import type { Run } from "./run.js";
import { Fold, Paged, Part, Stored, Text, Value, ValuePart } from "./value.js";

/** The run as a whole: what it waits for, what went in and what came out. */
export function Overview({ run, select }: { run: Run; select: Select }) {
  const { asks, request, input, output, artifact, models, abridged, conversation } = run.data;
  const last = conversation.at(-1);
  return (
    <>
      <div class="bar">
        <h2>Run</h2>
        <span class="quiet">Choose a step to see inside it.</span>
      </div>
      <div class="details">
        {asks.length > 0 && (
          <Part title="Waiting for">
            <Paged
              items={asks}
              size={10}
              each={(ask, at) => <Question key={ask.id} run={run} ask={ask} open={at === 0} select={select} />}
            />
          </Part>
        )}
        <ValuePart run={run} title="Request" id={request} />
        <ValuePart run={run} title="Inputs" id={input} />
        <ValuePart run={run} title="Output" id={output} />
        {artifact !== undefined && (
          <Part title="Artifact">
            <Value value={artifact} />
          </Part>
        )}
        <ValuePart
          run={run}
          title="Closing words"
          id={last?.role === "assistant" && asks.length === 0 ? last.text : undefined}
        />
        {models.length > 0 && (
          <Part title="Model">
            <Value value={models.join(", ")} />
          </Part>
        )}
        {abridged && (
          <p class="quiet">
            This run is too large for one page. Some values or finished items are only in trace.jsonl.
          </p>
        )}
      </div>
    </>
  );
}

/** An open ask. With `select`, it leads to its step. */
export function Question({ run, ask, open, select }: { run: Run; ask: PageAsk; open: boolean; select?: Select }) {
  return (
    <div class="try waiting">
      <div class="try-title">
        {select && ask.visit !== undefined ? (
          <button type="button" class="link" onClick={() => select(ask.visit)}>
            <code>{ask.id}</code>
          </button>
        ) : (
          <code>{ask.id}</code>
        )}
      </div>
      <Text text={ask.question} />
      <Fold
        summary={<span class="quiet">What it is about, and the answer's schema</span>}
        open={open}
        content={() => <Stored run={run} id={ask.about} />}
      />
    </div>
  );
}
