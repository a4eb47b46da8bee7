// Preloaded into each measured Node process. On Linux `maxRSS` would include the parent's size at the fork.
const { appendFileSync, readFileSync } = require("node:fs");

const report = process.env.BENCH_PEAK_FILE;
process.on("exit", () => {
  const kilobytes =
    process.platform === "linux"
      ? /VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1]
      : process.resourceUsage().maxRSS;
  if (report) appendFileSync(report, `${kilobytes}\n`);
});
