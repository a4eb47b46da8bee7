import { isUtf8 } from "node:buffer";
import type { Context } from "@kit/cli";
import { type Json, KitError, parseJsonInput } from "@kit/contract";
import { piecesOf } from "../effects/excerpt.js";
import { fileError } from "../effects/files.js";

/** The largest file of inputs or answers. */
const mostBytes = 64 * 1024 * 1024;

/** The value in a JSON file, or on stdin for `-`. */
export async function readJsonFile(path: string, argument: string, ctx: Context): Promise<Json> {
  try {
    return path === "-" || path === "/dev/stdin"
      ? parseJsonInput(await ctx.readStdin(), "Standard input")
      : parseJsonInput(textOf(path), path);
  } catch (thrown) {
    throw KitError.fromBody({ ...fileError(thrown).toBody(), class: "environment", argument });
  }
}

/** Read in pieces, since a pipe, as from `<(…)`, has no size beforehand. */
function textOf(path: string): string {
  const pieces: Buffer[] = [];
  let size = 0;
  for (const piece of piecesOf(path)) {
    size += piece.length;
    if (size > mostBytes)
      throw new KitError("INPUT_TOO_LARGE", `${path} is larger than ${mostBytes} bytes`, {
        hint: "Pass large data by its path.",
      });
    pieces.push(Buffer.from(piece));
  }
  const bytes = Buffer.concat(pieces);
  if (isUtf8(bytes)) return bytes.toString();
  throw new KitError("INVALID_JSON", `${path} is not UTF-8 text`, { hint: "Save it as UTF-8." });
}
