import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { LineTransport } from "./line-transport.js";

test("an answer that cannot be read fails its request, which would otherwise wait for ever", async () => {
  const line = `{"jsonrpc":"2.0","id":3,"result":${"[".repeat(600)}${"]".repeat(600)}}\n`;
  const transport = new LineTransport({ input: Readable.from([Buffer.from(line)]), async onEnd() {} });
  const received = new Promise((resolve) => {
    transport.onmessage = resolve;
  });
  await transport.start();
  expect(await received).toMatchObject({
    id: 3,
    error: { data: { error: { code: "INPUT_TOO_LARGE", class: "application" } } },
  });
});
