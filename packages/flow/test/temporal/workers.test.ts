import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { connect, createSecureServer } from "node:http2";
import { join } from "node:path";
import { KitError } from "@kit/contract";
import { expect, onTestFinished, test } from "vitest";
import { resumeOnTemporal, runOnTemporal, runWorker } from "../../dist/temporal.js";
import {
  call,
  flowscript,
  isRunning,
  kitUrl,
  makeSkill,
  marksOf,
  readText,
  runtimeOf,
  scratch,
  until,
  writeFiles,
} from "../skills.js";
import { onTemporal, resume, run, useCluster } from "./cluster.js";

const open = "inputs: { schema: { type: object } }\n";
const simple = (files = {}) => makeSkill(`${open}steps:\n  - ${call("only", "mark")}`, files);

onTemporal("workers and clients", () => {
  const cluster = useCluster();

  test("a worker refuses a skill that it was not given, and a copy of one, and the run goes on at the right worker", async () => {
    const [skill, stranger] = [simple(), simple({ "SKILL.md": "---\nname: stranger\ndescription: Another.\n---\n" })];
    const copy = join(scratch(), "skill");
    cpSync(skill, copy, { recursive: true });
    const queue = cluster.queue();
    const wrong = await cluster.worker([copy], queue);
    const [unseen, unknown] = await Promise.all([skill, stranger].map((it) => flowscript([...run(it), ...queue])));
    expect(unseen).toMatchObject({
      status: 3,
      error: { code: "RUN_NOT_FOUND", message: expect.stringContaining("cannot see the run r") },
    });
    expect(unknown).toMatchObject({ status: 3, error: { code: "SKILL_NOT_FOUND", details: { run_id: "r" } } });
    expect(wrong.said()).toContain("was not given the skill stranger");
    expect([skill, stranger, copy].flatMap(marksOf)).toEqual([]);

    await wrong.kill();
    await cluster.worker([skill], queue);
    expect((await flowscript([...resume(skill), "--temporal", cluster.service.address])).status).toBe(0);
    expect(marksOf(skill)).toEqual(["only"]);
  });

  test("a run waits for a worker, which refuses it if the skill has other content by then", async () => {
    const skill = simple();
    const queue = cluster.queue();
    const client = cluster.start([...run(skill), ...queue]);
    await until(() => client.said().includes("No worker polls"));
    writeFiles(skill, { "scripts/fns.mjs": `${readText(skill, "scripts/fns.mjs")}// Edited.` });
    await cluster.worker([skill], queue);
    expect((await client.ended).error).toMatchObject({
      code: "SKILL_CHANGED",
      message: expect.stringContaining("scripts/fns.mjs"),
    });
    expect(marksOf(skill)).toEqual([]);
    expect((await flowscript([...resume(skill), ...queue, "--accept-changes"])).status).toBe(0);
  });

  test("a run may be detached, in another namespace and a work directory, and stays with its driver", async () => {
    const skill = simple();
    const [address, place] = [
      ["--temporal", cluster.service.address],
      ["--work-dir", scratch()],
    ];
    const flags = [...cluster.queue(), ...place, "--namespace", "other"];
    const started = await flowscript([...run(skill), ...flags, "--detach"]);
    expect(started.json).toMatchObject({ status: "running", run_id: "r", namespace: "other" });
    expect((await flowscript([...resume(skill), ...place])).error.hint).toContain("--temporal");

    await cluster.worker([skill], flags);
    const streamed = await flowscript([...resume(skill), ...address, ...place, "--stream"]);
    expect(streamed.stdout).toContain('"event":"result","status":"success"');
    const listed = await flowscript(["runs", "--skill", skill, ...address, ...place]);
    expect(listed.json.runs).toMatchObject([{ status: "success", workflow_id: started.json.workflow_id }]);
    expect([marksOf(place[1]), existsSync(join(skill, "runs"))]).toEqual([["only"], false]);

    expect((await flowscript(run(skill))).status).toBe(0);
    expect((await flowscript([...resume(skill), ...address])).error.hint).toBe("Resume it without --temporal.");
    const lost = await flowscript([...run(simple()), ...address, "--namespace", "nowhere"]);
    expect(lost).toMatchObject({ status: 3, error: { argument: "--namespace" } });
  });

  test("an answer is taken as soon as the run's files show its ask", async () => {
    const skill = makeSkill(`${open}steps: [{ id: sure, type: ask, question: Sure?, approval: true }]`);
    const queue = cluster.queue();
    await cluster.worker([skill], queue);
    const options = { temporal: queue[1], taskQueue: queue[3], runId: "r" };
    await runOnTemporal(skill, { ...options, detach: true });
    await until(() => existsSync(join(skill, "runs/r/runtime/result.json")));
    expect((await resumeOnTemporal(skill, { ...options, answer: true })).status).toBe("success");
  });

  test("a step that no worker would begin is not taken for one that was cut off", async () => {
    const edit =
      'import { appendFileSync } from "node:fs"; appendFileSync("scripts/fns.mjs", "// Edited."); process.kill(process.ppid, "SIGTERM");';
    const skill = makeSkill(
      `${open}steps:
  - { id: edit, type: script, command: { executable: node, args: [scripts/edit.mjs] }, next: only }
  - ${call("only", "mark")}`,
      { "scripts/edit.mjs": `${edit} setTimeout(() => {}, 1000);` },
    );
    const queue = cluster.queue();
    const first = await cluster.worker([skill], queue, { env: { KIT_SIGNAL_GRACE: "60" } });
    const client = cluster.start([...run(skill), ...queue]);
    await first.ended;
    await cluster.worker([skill], queue);
    expect((await client.ended).error.code).toBe("SKILL_CHANGED");
    expect(runtimeOf(skill, "r").trace.map(({ event }) => event)).toContain("node_withdrawn");
    expect((await flowscript([...resume(skill), ...queue, "--accept-changes"])).status).toBe(0);
    expect(marksOf(skill)).toEqual(["only"]);
  });

  test("the library runs a worker and its clients, and hears every event", async () => {
    const skill = makeSkill(`${open}returns: \${name.output.result}
steps: [{ id: name, type: ask, question: Which?, schema: { type: integer } }]`);
    const service = { temporal: cluster.service.address, taskQueue: "library" };
    const stop = new AbortController();
    const worker = runWorker([skill], { ...service, signal: stop.signal });
    const events = [];
    const options = { ...service, runId: "r", onEvent: (event) => events.push(event) };
    expect((await runOnTemporal(skill, options)).status).toBe("needs_input");
    expect((await resumeOnTemporal(skill, { ...options, answer: 2n ** 64n })).output).toBe(2n ** 64n);
    expect(events.map(({ seq }) => seq)).toEqual(runtimeOf(skill, "r").trace.map(({ seq }) => seq));
    stop.abort();
    await worker;
  });

  test("a worker ends the MCP server that it started for a run, even one that outlives its input", async () => {
    const skill = makeSkill(
      `${open}returns: \${who.output.result.pid}\nsteps: [{ id: who, type: call, mcp: tool, tool: pid }]`,
      {
        "scripts/tool.mjs": `import { command, main, program } from "${kitUrl}";
process.exit = () => {};
setTimeout(() => process.kill(process.pid, "SIGKILL"), 100_000);
await main(program({ name: "tool", version: "1.0.0", summary: "A tool", commands: { pid: command({ summary: "Who", run: () => ({ pid: process.pid }) }) } }));`,
        ".mcp.json": { mcpServers: { tool: { command: process.execPath, args: ["scripts/tool.mjs", "mcp"] } } },
      },
    );
    const queue = cluster.queue();
    const worker = await cluster.worker([skill], queue);
    const { output } = (await flowscript([...run(skill), ...queue])).json;
    worker.child.kill("SIGTERM");
    await worker.ended;
    await expect.poll(() => isRunning(output), { timeout: 10_000 }).toBe(false);
  });

  test("a worker that cannot start says why", async () => {
    const options = { temporal: cluster.service.address, signal: AbortSignal.abort() };
    await expect(runWorker([simple()], { ...options, namespace: "nowhere" })).rejects.toMatchObject({
      argument: "--namespace",
    });
    const onReady = () => {
      throw new KitError("NOT_TODAY", "It is closed");
    };
    await expect(runWorker([simple()], { ...options, onReady })).rejects.toMatchObject({ code: "NOT_TODAY" });
  });

  test("both connections present a client certificate and an API key over TLS", async () => {
    const directory = scratch();
    const [cert, key] = [join(directory, "cert.pem"), join(directory, "key.pem")];
    const subject = [
      "-subj",
      "/CN=temporal.test",
      "-addext",
      "subjectAltName=DNS:temporal.test",
      "-addext",
      "basicConstraints=CA:FALSE",
    ];
    execFileSync(
      "openssl",
      ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", cert, ...subject],
      { stdio: "ignore" },
    );
    const address = await startGate(cluster.service.address, { cert: readFileSync(cert), key: readFileSync(key) });
    const flags = [
      "--temporal",
      address,
      "--task-queue",
      "guarded",
      "--tls-ca-path",
      cert,
      "--tls-server-name",
      "temporal.test",
    ];
    flags.push("--tls-cert-path", cert, "--tls-key-path", key);
    const skill = simple();

    const refused = await flowscript([...run(skill), ...flags, "--api-key", "wrong-key"]);
    expect(refused).toMatchObject({ status: 3, error: { code: "UNAUTHORIZED" } });
    await cluster.worker([skill], flags, { env: { TEMPORAL_API_KEY: "right-key" } });
    expect((await flowscript([...run(skill), ...flags, "--api-key", "right-key"])).stderr).toBe("");
    expect(marksOf(skill)).toEqual(["only"]);
  });
});

/** The development server has no TLS and no keys, so this stands before it and demands both. */
async function startGate(target: string, pair: { cert: Buffer; key: Buffer }) {
  const upstream = connect(`http://${target}`).on("error", () => {});
  const gate = createSecureServer({ ...pair, ca: pair.cert, requestCert: true }).on("stream", (stream, headers) => {
    stream.on("error", () => {});
    if (headers.authorization !== "Bearer right-key")
      return stream.respond({ "content-type": "application/grpc", "grpc-status": 16 }, { endStream: true });
    const { ":scheme": _, authorization: __, ...passed } = headers;
    const request = upstream.request(passed).on("error", () => stream.destroy());
    let trailers = {};
    request.on("trailers", (given) => {
      trailers = given;
    });
    request.on("response", (head) => {
      if (stream.destroyed) return;
      stream.respond(head, "grpc-status" in head ? { endStream: true } : { waitForTrailers: true });
      if (!("grpc-status" in head)) request.pipe(stream.on("wantTrailers", () => stream.sendTrailers(trailers)));
    });
    stream.pipe(request);
  });
  await once(gate.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void gate.close());
  return `127.0.0.1:${gate.address().port}`;
}
