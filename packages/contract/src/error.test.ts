import { expect, test, vi } from "vitest";
import * as contract from "./index.js";

const { KitError, parseErrorEnvelope, toJson } = contract;

test.each([
  [new KitError("MINE", "m"), 1, false],
  [new KitError("TIMEOUT", "m"), 1, true],
  [new KitError("INVALID_VALUE", "m"), 2, false],
  [new KitError("INVALID_VALUE", "m", { class: "environment" }), 3, false],
  [new KitError("INVALID_FLOW", "m"), 4, false],
  [new KitError("NEEDS_INPUT", "m"), 5, false],
  [new KitError("INTERRUPTED", "m"), 130, false],
  [new KitError("INTERRUPTED", "m", { details: { signal: "SIGTERM" } }), 143, false],
])("$code has its exit status and retry advice", (error, exitCode, retryable) => {
  expect([error.exitCode, error.retryable]).toEqual([exitCode, retryable]);
});

test("an error may be given as one object", () => {
  const error = new KitError({ code: "BUSY", message: "m", category: "unavailable" });
  expect(error.toBody()).toEqual(new KitError("BUSY", "m", { category: "unavailable" }).toBody());
});

test.each([
  [["It broke"], "needs a code and a message"],
  [["It broke", { code: "MINE" }], "needs a code and a message"],
  [["MINE", "It broke", { class: "fatal" }], 'unknown class "fatal"'],
  [["MINE", "It broke", { class: "success" }], 'unknown class "success"'],
  [["MINE", "It broke", { category: "conflict" }], 'unknown category "conflict"'],
  [["MINE", "It broke", { exitCode: 3 }], "exitCode"],
])("the arguments %j are a wrong definition, and their text is kept", (given, words) => {
  const message = expect.stringMatching(new RegExp(`It broke.*${words}`));
  expect(() => new KitError(...given)).toThrow(expect.objectContaining({ exitCode: 4, message }));
});

test.each([
  [new TypeError("fetch failed", { cause: new AggregateError([new Error("refused")]) }), "fetch failed: refused"],
  [new Error("Cannot save: full", { cause: new Error("full") }), "Cannot save: full"],
  ["text", "text"],
])("an unexpected error names its cause (%#)", (thrown, message) => {
  expect(KitError.from(thrown).message).toBe(message);
});

test("an error from a second copy of the package is recognised", async () => {
  vi.resetModules();
  const copy = await import("./error.js");
  expect(copy.KitError).not.toBe(KitError);
  expect(new copy.KitError("X", "m")).toBeInstanceOf(KitError);
  expect(new Error("m")).not.toBeInstanceOf(KitError);
  expect(new KitError("X", "m")).not.toBeInstanceOf(class extends KitError {});
});

test("the last envelope is found among other lines", () => {
  const error = new KitError("UNKNOWN_OPTION", "No", { argument: "--a", suggestions: ["1", "2", "3", "4"] });
  const lines = [toJson(new KitError("OLD", "m").toEnvelope()), toJson(error.toEnvelope()), 'an "error" log', ""];
  expect(parseErrorEnvelope(lines.join("\r\n"))).toEqual(error.toEnvelope());
  expect(error.suggestions).toHaveLength(3);
  expect(parseErrorEnvelope('{"error":"text"}\n{"warning":{}}')).toBeNull();
});

test("the exports are pinned", () => {
  expect(Object.keys(contract).sort().join(" ")).toBe(
    "KitError asErrorEnvelope errorCodes exitCodes isRecord maxJsonDepth parseErrorEnvelope parseJson parseJsonInput toJson",
  );
});
