#!/usr/bin/env bash
# Other people's readers accept what kit programs write: skills-ref our skills, and linc-cli-kit our errors.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

python3 -m venv "$work/venv"
"$work/venv/bin/pip" install --quiet skills-ref==0.1.1
# It asks for Python 3.12, though the function used here runs on older ones too.
"$work/venv/bin/pip" install --quiet --ignore-requires-python linc-cli-kit==0.1.4

solver=apps/solver/bin/solver.js
node "$solver" skill --out "$work/skills" >/dev/null
node packages/cli/bin/kit.js skill packages/cli/bin/kit.js --out "$work/skills" >/dev/null
(cd packages/cli && node --input-type=module - "$work/skills") <<'JS'
import { command, program, run } from "@kit/cli";

const one = command({ summary: "Do a thing", run() {} });
const commands = Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`task${n}`, one]));
const awkward = { "My_Tool--2": 'Does: "this"\nand --- that #1', 123: "é😀".repeat(2000), __: "", No: "\u0085\u007f'" };
for (const [name, summary] of Object.entries(awkward)) {
  const { exitCode, stderr } = await run(program({ name, summary, version: "1", commands }), ["skill", "--out", process.argv[2]]);
  if (exitCode !== 0) throw new Error(stderr);
}
JS
for skill in "$work"/skills/*; do "$work/venv/bin/agentskills" validate "$skill"; done

node "$solver" --stepz 5 --log-level debug 2>"$work/stderr" && exit 1
"$work/venv/bin/python" - "$work/stderr" <<'PY'
import sys
from linc_cli_kit import parse_error_envelope

envelope = parse_error_envelope(open(sys.argv[1]).read())
error = envelope.get("error", envelope)
assert error["code"] == "UNKNOWN_OPTION" and error["hint"] == "Did you mean --steps?", envelope
print("linc-cli-kit read:", error["message"])
PY
