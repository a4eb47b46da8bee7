import { KitError } from "@kit/contract";
import { maxMessageBytes } from "./protocol.js";

/** The lines of a byte stream, without their line feeds. One past the limit of a message is `INPUT_TOO_LARGE`. */
export async function* linesOf(stream: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let parts: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    let start = 0;
    for (let end = chunk.indexOf(10); end >= 0; end = chunk.indexOf(10, start)) {
      yield Buffer.concat([...parts, chunk.subarray(start, end)]).toString();
      [parts, size, start] = [[], 0, end + 1];
    }
    parts.push(chunk.subarray(start));
    size += chunk.length - start;
    if (size > maxMessageBytes) {
      throw new KitError("INPUT_TOO_LARGE", `A message is larger than ${maxMessageBytes / 2 ** 20} MiB`);
    }
  }
  if (size > 0) yield Buffer.concat(parts).toString();
}
