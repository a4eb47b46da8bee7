// A module of its own, so that only a schema with a format loads them.
export { fullFormats } from "ajv-formats/dist/formats.js";
