import { inspect } from "node:util";
import { expect, test } from "vitest";
import { call, echo } from "../../test/fixtures.js";
import { opt } from "../index.js";

const input = { key: opt.string({ sensitive: true }) };

test.each([
  `alpha1 "b\\eta2" ~(gamma3)`,
  "alpha1'b\"eta2`gamma3",
  `${"alpha1".repeat(12)}\r\n${"gamma3".repeat(12)}\n`,
])("the secret %j is hidden however it is quoted", async (secret) => {
  const run = ({ key }) => {
    throw new Error([inspect({ key }), new URLSearchParams({ key }), encodeURI(key)].join(" "));
  };
  const { error } = await call(echo(input, { run }), ["--key", secret]);
  expect(error.message).toContain("key=***");
  expect(error.message).not.toMatch(/alpha1|gamma3/);
});

test.each(["--from-json", "--config"])("JSON in place of the file of %s is refused and not quoted", async (flag) => {
  const { exitCode, stderr, error } = await call(echo(input), [flag, '{"key":"hunter2"}']);
  expect([exitCode, error.argument, stderr.includes("hunter2")]).toEqual([2, flag, false]);
});

test.each(["alpha1's+me@gamma3", "alpha1 {`^|\\é%41}:'gamma3", "alpha1?'{ #`'&=gamma3"])(
  "the secret %j is hidden in every part of a URL",
  async (secret) => {
    const run = ({ key }) => {
      const urls = ["https://host/", "postgres://host/"].flatMap((base) => [
        ...["a/", "?p=", "#"].map((start) => new URL(`${base}${start}${key}/more`)),
        ...["username", "password", "pathname", "search", "hash"].map((part) =>
          Object.assign(new URL(base), { [part]: key }),
        ),
        ...(/[?\\]/.test(key) ? [] : [new URL(base.replace("//", `//me:${key}@`))]),
      ]);
      throw new Error(urls.join(" "));
    };
    const { error } = await call(echo(input, { run }), ["--key", secret]);
    expect(error.message).toContain("https://host/?p=***/more");
    expect(error.message).not.toMatch(/alpha1|gamma3/);
  },
);

test("a secret of which a URL's path leaves nothing hides no other text", async () => {
  const run = () => Promise.reject(new Error("a b"));
  expect((await call(echo(input, { run }), ["--key", "x/../a"])).error.message).toContain("a b");
});
