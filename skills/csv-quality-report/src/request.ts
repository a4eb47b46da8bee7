// What a program needs to take a request, without the steps that fulfil it.
export { type CheckedRequest, checkRequest } from "./commands/check-request.js";
export { requestOptions } from "./commands/options.js";
export { type Language, languages } from "./language.js";
