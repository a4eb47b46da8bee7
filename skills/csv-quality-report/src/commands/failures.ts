import { KitError } from "@kit/contract";
import { type Language, Refusal } from "../language.js";

/** Does `work`, turning unusable input and the file system's refusals into errors that a caller can act on. */
export async function explaining<Result>(language: Language, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Refusal) throw error.toError(language);
    if (!(error instanceof Error && "syscall" in error && "code" in error)) throw error;
    const code = error.code === "ENOENT" ? "FILE_NOT_FOUND" : error.code === "ENOSPC" ? "DISK_FULL" : "FILE_ERROR";
    throw new KitError(code, error.message, { cause: error });
  }
}
