import type { Plugin } from "rolldown";

/** Two tests that are always false here, since requests go over node:http with text bodies. Either has Node load all of fetch. */
const namesFetch =
  /details\.headers instanceof Headers|globalThis\.ReadableStream && options\.body instanceof globalThis\.ReadableStream/g;

/** Where the client takes up every API but chat: audio, files, fine-tuning and twenty more. */
const otherApis =
  /^ *(this\.\w+ = new API\.(?!Chat\()\w+\(this\)|OpenAI\.(?!Chat )[A-Z][a-z]+[A-Za-z]* = (?!Errors\.|_a)\w+);$/gm;

/** Leaves out of the bundle the parts of `openai` that a run never uses and would pay to load. */
export function leanOpenAi(): Plugin {
  return {
    name: "lean-openai",
    transform: {
      filter: { id: /[\\/]openai[\\/](client|internal[\\/]utils[\\/]log|resources[\\/].*)\.mjs$/ },
      handler(code, id) {
        if (/[\\/]resources[\\/]/.test(id)) return { moduleSideEffects: false };
        // Padding keeps every position, and so the source map.
        const lean = code.replace(namesFetch, (test) => "false".padEnd(test.length));
        return { code: lean.replace(otherApis, (line) => " ".repeat(line.length)), map: null };
      },
    },
  };
}
