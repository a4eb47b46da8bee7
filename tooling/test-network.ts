import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { createServer, type IncomingMessage, type RequestOptions, request, type ServerResponse } from "node:http";
import { type AddressInfo, connect, type Server, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Duplex, pipeline } from "node:stream";
import { createServer as createTlsServer } from "node:tls";
import { generate } from "selfsigned";
import { onTestFinished } from "vitest";

/** Preloaded in a child process, so that no name is looked up and every one leads to this machine. */
const everyNameIsLoopback = `require("node:dns").lookup = (_name, { all }, done) =>
  process.nextTick(done, null, all ? [{ address: "127.0.0.1", family: 4 }] : "127.0.0.1", 4);`;

/**
 * Makes a server on loopback look remote, for one test. The name `service.test` leads to it, at `plain` by HTTP and at
 * `secure` by HTTPS. A child process that is given `env` finds that name and trusts the certificate.
 */
export async function remoteFront(serverUrl: string) {
  const { port, pathname } = new URL(serverUrl);
  const { cert, private: key } = await generate([{ name: "commonName", value: "service.test" }], {
    keyType: "ec",
    algorithm: "sha256",
    extensions: [{ name: "subjectAltName", altNames: [{ type: 2, value: "service.test" }] }],
  });
  const front = createServer((asked, answer) => {
    const headers = { ...asked.headers, host: "localhost" };
    relay(asked, answer, { port, path: asked.url, headers });
  });
  const plainPort = await listen(front);
  const securePort = await listen(createTlsServer({ cert, key }, (socket) => splice(socket, plainPort)));
  const folder = mkdtempSync(join(tmpdir(), "network-"));
  const [authority, preload] = [join(folder, "authority.pem"), join(folder, "names.cjs")];
  writeFileSync(authority, cert);
  writeFileSync(preload, everyNameIsLoopback);
  return {
    plain: `http://service.test:${plainPort}${pathname}`,
    secure: `https://service.test:${securePort}${pathname}`,
    env: { NODE_EXTRA_CA_CERTS: authority, NODE_OPTIONS: `--require ${JSON.stringify(preload)}` },
  };
}

/**
 * Starts a proxy for one test, which takes every host for loopback. `seen` has the requests that it got. `onTunnel`
 * answers a CONNECT in its place.
 */
export async function startProxy(onTunnel?: (socket: Duplex) => void) {
  const seen: IncomingMessage[] = [];
  const proxy = createServer((asked, answer) => {
    seen.push(asked);
    const { port, pathname: path } = new URL(asked.url ?? "");
    relay(asked, answer, { port, path, headers: asked.headers });
  });
  proxy.on("connect", (asked, socket) => {
    seen.push(asked);
    if (onTunnel) return onTunnel(socket);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    splice(socket, Number(asked.url?.split(":").at(-1)));
  });
  return { host: `127.0.0.1:${await listen(proxy)}`, seen };
}

function relay(asked: IncomingMessage, answer: ServerResponse, to: RequestOptions): void {
  const onward = request({ ...to, host: "127.0.0.1", method: asked.method, agent: false }, (answered) => {
    answer.writeHead(answered.statusCode ?? 502, answered.headers).flushHeaders();
    answered.pipe(answer);
  });
  answer.on("close", () => onward.destroy());
  asked.pipe(onward).on("error", () => answer.destroy());
}

function splice(socket: Duplex, port: number): void {
  pipeline(socket, connect(port, "127.0.0.1"), socket, () => {});
}

async function listen(server: Server): Promise<number> {
  const open: Socket[] = [];
  server.on("connection", (socket) => open.push(socket.on("error", () => {})));
  onTestFinished(() => {
    server.close();
    for (const socket of open) socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}
