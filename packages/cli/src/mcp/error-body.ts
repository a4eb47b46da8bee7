import { type ErrorBody, type KitError, parseJson, toJson } from "@kit/contract";
import { encodable } from "../invoke/encodable.js";

/** An error's body as plain JSON. */
export function bodyOf(error: KitError): ErrorBody {
  return { ...error.toBody(), details: parseJson(toJson(encodable(error.details))) as ErrorBody["details"] };
}
