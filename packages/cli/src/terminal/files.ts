import { appendFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type ArtifactReference, KitError } from "@kit/contract";
import type { Artifact } from "../define/context.js";
import type { Call } from "../invoke/call.js";
import { sha256 } from "../json-schema/sha256.js";
import { fileError } from "../parse/read-text.js";
import { signatureOf } from "../parse/slots.js";

export { asArtifact } from "../invoke/file-content.js";

/** Throws if a file that is about to be written is one that the call is to read. */
export async function refuseOwnInput(flag: string, path: string, { levels, input }: Call): Promise<void> {
  const target = await stat(path, { bigint: true }).catch(() => undefined);
  if (!target?.isFile()) return;
  for (const { key, label, option } of signatureOf(levels).slots.values()) {
    if ((option.inner ?? option).type !== "path") continue;
    for (const given of Object.values(option.inner ? Object(input[key]) : [input[key] ?? ""])) {
      const { dev, ino } = (await stat(String(given), { bigint: true }).catch(() => undefined)) ?? {};
      if (dev !== target.dev || ino !== target.ino) continue;
      const about = { argument: flag, hint: "Name another file." };
      throw new KitError("INVALID_VALUE", `${flag} would replace the file given as ${label}`, about);
    }
  }
}

/** Replaces a file whole or not at all. A link is followed, permissions are kept, and a device or pipe is written to. */
export async function writeAtomically(path: string, data: string | Uint8Array): Promise<void> {
  let draft: string | undefined;
  try {
    const found = await stat(path).catch(() => undefined);
    // /dev/stderr and its like may lead to a file that is open for other output, which must not be replaced.
    if (found && (!found.isFile() || /^\/(dev\/(std|fd\/)|proc\/)/.test(path))) return await appendFile(path, data);
    const target = found ? await realpath(path) : path;
    draft = join(dirname(target), `.${Math.random().toString(36).slice(2)}.tmp`);
    await writeFile(draft, data, { flag: "wx", flush: true, mode: found?.mode });
    await rename(draft, target);
  } catch (thrown) {
    if (draft) await rm(draft, { force: true });
    throw fileError(thrown, path, "written");
  }
}

/** Writes a binary result, and gives what stands for it on stdout. */
export async function saveArtifact(path: string, { data, type }: Artifact): Promise<ArtifactReference> {
  await writeAtomically(path, data);
  return { type, path, bytes: data.length, sha256: sha256(data) };
}
