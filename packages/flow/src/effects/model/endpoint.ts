import { isRecord, type Json, KitError } from "@kit/contract";
import type { Repair } from "./dialect.js";
import { readReply } from "./reply.js";
import { excerpt } from "./scan.js";
import { Transport } from "./transport.js";
import type { EndpointSettings, Model, ModelAnswer, ModelCall, ModelRequest, TokenUse } from "./types.js";

/** How often a reply's faults go back to the model. */
const maxRepairs = 2;

/** Small models can repeat themselves without end, so a reply has a limit. One that reaches it gets more room. */
const firstMaxTokens = 4096;

/** A model behind an OpenAI-compatible endpoint. Open one for each run: it remembers what the server refuses. */
export function openEndpoint(settings: EndpointSettings): Model {
  const transport = new Transport(settings);
  return { submit: (request, call) => submit(transport, request, call) };
}

async function submit(transport: Transport, request: ModelRequest, call: ModelCall): Promise<ModelAnswer> {
  const repairs: Repair[] = [];
  let maxTokens = firstMaxTokens;
  for (;;) {
    const raw = await transport.complete({ request, repairs, maxTokens }, call);
    call.report({ event: "model_response", payload: { raw, tokens: tokensOf(raw.usage) } });
    const reading = readReply(Array.isArray(raw.choices) ? raw.choices[0] : undefined, request);
    if ("value" in reading) return reading;
    const { faults, said, reason } = reading;
    if (repairs.length === maxRepairs) {
      throw new KitError("MODEL_REPLY", `The model gave no usable reply in ${maxRepairs + 1} tries: ${faults}`, {
        hint: "Resume with another --model, or answer for it with --model caller. Each raw reply is in the trace",
        details: { visit: request.visit, faults, reply: excerpt(said) },
      });
    }
    if (reason === "cut_off") maxTokens *= 4;
    call.signal.throwIfAborted();
    call.report({ event: "model_repair", payload: { faults } });
    repairs.push(reading);
  }
}

function tokensOf(usage: Json | undefined): TokenUse {
  const count = (key: string) => {
    const value = isRecord(usage) ? usage[key] : 0;
    return typeof value === "number" && value > 0 ? Math.round(value) : 0;
  };
  const prompt = count("prompt_tokens") || count("input_tokens");
  // Some servers count thinking in the total alone.
  const completion = Math.max(count("completion_tokens") || count("output_tokens"), count("total_tokens") - prompt);
  return { prompt, completion };
}
