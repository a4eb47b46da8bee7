import { closeSync, mkdirSync, openSync, readSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

// Files are read and written in blocking pieces. Streams and the thread pool would double the time of a small report.

const pieceSize = 65_536;

/** Gives the event loop a turn, so that a signal or a timeout is heard, and throws if one was. */
export async function breathe(signal: AbortSignal | undefined): Promise<void> {
  await new Promise((resolve) => setImmediate(resolve));
  signal?.throwIfAborted();
}

/** A file's bytes in pieces. Each piece is overwritten by the next. */
export async function* readBytes(path: string, signal?: AbortSignal): AsyncGenerator<Buffer> {
  const descriptor = openSync(path, "r");
  try {
    const buffer = Buffer.allocUnsafe(pieceSize);
    for (let size = readSync(descriptor, buffer); size > 0; size = readSync(descriptor, buffer)) {
      yield buffer.subarray(0, size);
      await breathe(signal);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Writes a file, and the folders above it. */
export async function writeText(path: string, pieces: Iterable<string>, signal?: AbortSignal): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  const descriptor = openSync(path, "w");
  try {
    for (const piece of pieces) {
      writeFileSync(descriptor, piece);
      if (signal) await breathe(signal);
    }
  } finally {
    closeSync(descriptor);
  }
}
