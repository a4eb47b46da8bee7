// A program that meets the contract without kit, but for the fault that its first argument names.
const [fault, ...args] = process.argv.slice(2);
const print = (value) => console.log(JSON.stringify(value));
const stray = fault === "takes anything" ? undefined : args.find((word) => word !== "--check");

if (args[0] === "--help") console.log("Usage: clock");
else if (args[0] === "--version") console.log(fault === "no version" ? "" : "1.0");
else if (args[0] === "--schema") {
  print({
    schema_version: 1,
    program: fault === "no description" ? undefined : { name: "clock", version: "1.0", description: "Tell the hour" },
    capabilities: { schema: true, check: true, dry_run: false, error_format_env: "CLOCK_ERROR_FORMAT" },
    errors: {},
    effect: "read",
    output: { type: "object", required: ["hour"] },
    ...{ options: [], positionals: [], exclusive_sets: [], commands: [] },
  });
} else {
  if (args[0] === "--check") print({ schema_version: 1, level: "result", valid: !stray });
  else if (stray && fault === "errors on stdout") console.log("Usage: clock");
  else if (!stray && fault === "banner") console.log('Clock 1.0\n{"hour":3}');
  else if (!stray) print(fault === "wrong output" ? {} : { hour: 3 });
  if (stray) {
    const error = {
      code: "BAD",
      class: "usage",
      category: "validation",
      message: "No",
      hint: "",
      retryable: false,
      details: {},
    };
    console.error(fault === "plain errors" ? "No" : JSON.stringify({ schema_version: 1, error }));
    process.exitCode = fault === "status 1" ? 1 : 2;
  }
}
if (args[0] === "--help" && fault === "no help") process.exitCode = 2;
