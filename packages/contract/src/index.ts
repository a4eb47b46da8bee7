// The declarations of all three packages need this library, whatever target their user compiles to.
/// <reference lib="es2022" preserve="true" />
export { type CodeEntry, type ErrorCategory, type ErrorClass, type ErrorCode, errorCodes, exitCodes } from "./codes.js";
export { isRecord, type Json, type JsonObject, maxJsonDepth, parseJson, parseJsonInput } from "./decode.js";
export type * from "./documents/call.js";
export type * from "./documents/description.js";
export type * from "./documents/envelope.js";
export type * from "./documents/flow.js";
export type * from "./documents/run.js";
export { toJson } from "./encode.js";
export { asErrorEnvelope, parseErrorEnvelope } from "./envelope.js";
export { KitError, type KitErrorOptions } from "./error.js";
