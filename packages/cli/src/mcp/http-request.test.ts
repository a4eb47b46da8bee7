import { once } from "node:events";
import { createServer } from "node:net";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { httpRequest, NotConnected } from "./http-request.js";

afterEach(() => vi.unstubAllEnvs());

async function useProxy(onRequest) {
  const proxy = createServer((socket) => socket.on("error", () => {}).once("data", () => onRequest(socket)));
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  vi.stubEnv("all_proxy", `http://127.0.0.1:${proxy.address().port}`);
  // Loopback too, but in a spelling that is proxied.
  return `[::ffff:127.0.0.1]:${proxy.address().port}`;
}

test("a request that a proxy has taken may have run", async () => {
  const host = await useProxy((socket) => socket.destroy());
  const failure = await httpRequest(new URL(`http://${host}`), { method: "POST", body: "{}" }).catch((error) => error);
  expect([failure.code, failure instanceof NotConnected]).toEqual(["ECONNRESET", false]);
});

test("the wait for a silent proxy can be cancelled", async () => {
  const controller = new AbortController();
  const host = await useProxy(() => controller.abort());
  await expect(httpRequest(new URL(`https://${host}`), { signal: controller.signal })).rejects.toThrow(NotConnected);
});
