import type { Plugin } from "rolldown";

/** Two tests in `openai` that are always false here, since requests go over node:http with text bodies. */
const needless =
  /details\.headers instanceof Headers|globalThis\.ReadableStream && options\.body instanceof globalThis\.ReadableStream/g;

/** Keeps `openai` from naming `Headers` and `ReadableStream`, which has Node load all of fetch for each run. */
export function noFetch(): Plugin {
  return {
    name: "no-fetch",
    transform: {
      filter: { id: /[\\/]openai[\\/](client|internal[\\/]utils[\\/]log)\.mjs$/ },
      // Padding keeps every position, and so the source map.
      handler: (code) => ({ code: code.replace(needless, (test) => "false".padEnd(test.length)), map: null }),
    },
  };
}
