import { existsSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { folder } from "../../test/fixtures.js";
import { readDescription } from "./executable.js";

test("the timeout holds when a program has exited and left its pipes with a child", async () => {
  const cwd = folder({
    "parent.cjs": `const child = require("node:child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 2e5)"], { stdio: "inherit" });
      require("node:fs").writeFileSync("pid", String(child.pid));
      child.unref();`,
  });
  onTestFinished(() => {
    if (existsSync(`${cwd}/pid`)) process.kill(Number(readFileSync(`${cwd}/pid`, "utf8")));
  });
  await expect(readDescription("parent.cjs", { cwd, env: {}, timeout: 2 })).rejects.toMatchObject({ code: "TIMEOUT" });
});
