import { ChildProcess } from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { format } from "node:util";

type Method = (this: unknown, ...args: never[]) => unknown;

let queue: Promise<unknown> = Promise.resolve();

/**
 * Runs `work`, and gives what it sent to the process's stdout meanwhile. Node cannot point descriptor 1 elsewhere, so
 * each road to it is turned instead: the console, the stream, `fs`, and the descriptors that children inherit.
 */
export function captureStdout<T>(work: () => Promise<T>): Promise<{ value: T; printed: string }> {
  // One at a time, or the second would restore the first's stand-ins.
  const capture = queue.then(async () => {
    const directory = fs.mkdtempSync(join(tmpdir(), "kit-stdout-"));
    const file = join(directory, "stdout");
    const descriptor = fs.openSync(file, "a");
    const restore = divert(descriptor, file);
    try {
      const value = await work();
      return { value, printed: fs.readFileSync(file, "utf8") };
    } finally {
      restore();
      fs.closeSync(descriptor);
      fs.rmSync(directory, { recursive: true, force: true });
    }
  });
  queue = capture.catch(() => {});
  return capture;
}

function divert(descriptor: number, file: string): () => void {
  const undo: (() => void)[] = [];
  const replace = (owner: object, name: string, make: (original: Method) => Method) => {
    const original = Reflect.get(owner, name);
    Reflect.set(owner, name, make(original));
    undo.push(() => Reflect.set(owner, name, original));
  };
  const mapFirst = (owner: object, name: string, change: (first: never) => unknown) =>
    replace(
      owner,
      name,
      (original) =>
        function (first, ...rest) {
          return original.call(this, change(first) as never, ...rest);
        },
    );

  // A test runner's console does not go by the stream.
  for (const name of ["log", "info", "debug", "dir", "table"]) {
    replace(
      console,
      name,
      () =>
        (...args) =>
          fs.appendFileSync(file, `${format(...args)}\n`),
    );
  }
  replace(process.stdout, "write", () => (chunk, ...rest: unknown[]) => {
    fs.appendFileSync(file, chunk);
    for (const done of rest) if (typeof done === "function") queueMicrotask(() => done());
    return true;
  });
  for (const name of ["write", "writev", "writeFile", "appendFile"].flatMap((name) => [name, `${name}Sync`])) {
    mapFirst(fs, name, (target) => (target === 1 || target === "/dev/stdout" ? descriptor : target));
  }
  const isStdout = (entry: unknown, at: number) =>
    entry === 1 || (entry === "inherit" && at === 1) || Object(entry).fd === 1;
  const turn = (to: unknown) => (options: { stdio?: unknown }) => {
    const stdio = options.stdio === "inherit" ? [0, 1, 2] : options.stdio;
    return Array.isArray(stdio)
      ? { ...options, stdio: stdio.map((entry, at) => (isStdout(entry, at) ? to : entry)) }
      : options;
  };
  mapFirst(ChildProcess.prototype, "spawn", turn(descriptor));
  // All the synchronous ways to start a child meet here, however a module came by its function.
  const binding = (process as unknown as { binding(name: string): object }).binding("spawn_sync");
  mapFirst(binding, "spawn", turn({ type: "fd", fd: descriptor }));
  syncBuiltinESMExports();
  return () => {
    for (const step of undo) step();
    syncBuiltinESMExports();
  };
}
