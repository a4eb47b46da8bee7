import { createInterface } from "node:readline";

let lines: AsyncIterator<string> | undefined;

/**
 * The next line typed, or undefined at the end of input. The terminal stays in its own line mode, so Ctrl-C is still a
 * signal, and one reader serves every question, so lines typed ahead are kept.
 */
export async function readLine(): Promise<string | undefined> {
  lines ??= createInterface({ input: process.stdin, terminal: false })[Symbol.asyncIterator]();
  return (await lines.next()).value;
}
