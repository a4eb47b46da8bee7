import { expect, test } from "vitest";
import { echo, group } from "../../test/fixtures.js";
import { command, opt } from "../index.js";
import { builtinCommands } from "../terminal/builtin-commands.js";
import { helpText } from "./help.js";

const input = {
  file: opt.path({ positional: true, help: "What to read" }),
  all: opt.flag({ short: "a", help: "All" }),
};
const leaf = command({ summary: "Costs $0", aliases: ["l"], run() {} });
const helpOf = (app, columns) => helpText(app, [{ name: "", command: app }], builtinCommands, columns);

test.each([echo(input), group({ leaf, 東京: { ...leaf, aliases: [] } })])(
  "the help of $name has the same lines in a pipe as on a wide screen",
  async (app) => {
    const lines = (text) => text.split("\n").map((line) => line.replace(/ +/g, " "));
    expect(lines(await helpOf(app))).toEqual(lines(await helpOf(app, 120)));
  },
);

test("a narrow screen wraps the lines, and wide letters keep the columns straight", async () => {
  const app = group({ leaf, 東京: { ...leaf, aliases: [] } });
  expect((await helpOf(app, 50)).split("\n").filter((line) => line.length > 50)).toEqual([]);
  expect(await helpOf(app)).toContain("  leaf        Costs $0 (or l)\n  東京        Costs $0\n");
});
