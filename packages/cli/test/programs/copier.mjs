// A kit program with paths, a map and a dry run, for `kit call` to reach from another directory.
import { command, main, opt, program } from "@kit/cli";

const copy = command({
  summary: "Give back the input",
  effect: "destructive",
  dryRun: true,
  input: { from: opt.path(), more: opt.list(opt.path()), named: opt.map(opt.path()), note: opt.string() },
  run: (input, ctx) => ({ ...input, dry: ctx.dryRun }),
});

await main(program({ name: "copier", version: "1.0.0", summary: "Copier", commands: { copy } }));
