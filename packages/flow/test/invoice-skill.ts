import { spawnSync } from "node:child_process";

/** Whether Python 3 is installed. Tests that need it are skipped without it. */
export const hasPython = spawnSync("python3", ["--version"]).status === 0;

const script = `
import json, os, sys

def save(path, value):
    with open(path, "w", encoding="utf-8") as file:
        file.write(value if isinstance(value, str) else json.dumps(value))

action, *paths = sys.argv[1:]
assert not any(map(os.path.isabs, paths))
order = json.load(open(paths[0], encoding="utf-8"))
if action == "review":
    lacking = [name for name in ("client", "hours") if name not in order]
    if lacking:
        save(paths[1], {"state": "needs_input", "message": "Tell me more.", "missing_fields": lacking})
        sys.exit(1)
    if order["hours"] == 0:
        save(paths[1], {"state": "invalid", "message": "No work was done."})
        sys.exit(2)
    save(paths[2], order)
    save(paths[1], {"state": "valid"})
elif action == "price":
    save(paths[1], {"state": "fatal_error", "message": "Too many hours."} if order["hours"] > 1000 else {"state": "success"})
    save(paths[2], {"client": order["client"], "total": order["hours"] * 80})
else:
    greeting = json.load(open(paths[1], encoding="utf-8"))["greeting"]
    save(paths[2], f"{greeting}\\n\\n{order['client']}: {order['total']}\\n")
`;

/** The flow of a skill with Python scripts that uses only the llm, validator, script and terminal steps. */
export const invoiceFlow = `
inputs:
  schema: input_schema.json
steps:
  - id: take_order
    type: llm
    input_mode: skill_inputs
    prompt: { en: prompts/order_en.md, zh: prompts/order_zh.md }
    tool: { name: submit_order, description: { en: Hand in the order } }
    input: { request: "\${user.request}" }
    output:
      order: { path: "runs/{run_id}/order.json", schema: input_schema.json }
    next: review
  - id: review
    type: validator
    command:
      executable: python
      args: [scripts/invoice.py, review, "\${input.order}", "\${output.status}", "\${output.order}"]
      accepted_exit_codes: [0, 1, 2]
      status_source: \${output.status}
      timeout_seconds: 30
    input: { order: "\${take_order.output.order}" }
    output:
      status: runs/{run_id}/artifacts/review.json
      order: runs/{run_id}/reviewed.json
    branches:
      valid: { when: '\${review.output.status.state} == "valid"', next: price }
      needs_input: { when: '\${review.output.status.state} == "needs_input"', next: more }
      invalid: { when: '\${review.output.status.state} != "valid"', next: give_up }
  - id: price
    type: script
    command:
      executable: py
      args: [scripts/invoice.py, price, "\${review.output.order}", "\${output.status}", "\${output.bill}"]
      status_source: \${output.status}
    output:
      status: runs/{run_id}/artifacts/price.json
      bill: runs/{run_id}/artifacts/bill.json
    branches:
      success: { when: '\${price.output.status.state} == "success"', next: greet }
      fatal_error: { when: '\${price.output.status.state} == "fatal_error"', next: end }
  - id: greet
    type: llm
    prompt: prompts/greet.md
    tool: { name: submit_greeting }
    input: { bill: "\${price.output.bill}" }
    output:
      greeting: { path: "runs/{run_id}/artifacts/greeting.json", schema: schemas/greeting.json }
    next: print
  - id: print
    type: script
    command:
      executable: python3
      args: [scripts/invoice.py, print, "\${price.output.bill}", "\${greet.output.greeting}", "\${output.report}"]
    output:
      report: runs/{run_id}/artifacts/invoice.md
  - { id: more, type: terminal, reason: the order is incomplete }
  - { id: give_up, type: terminal, reason: the order is wrong }
`;

/** That skill's other files. */
export const invoiceFiles = {
  "scripts/invoice.py": script,
  "prompts/order_en.md": "Find the client and the hours.\n",
  "prompts/order_zh.md": "找出客户和工时。\n",
  "prompts/greet.md": "Greet the client.\n",
  "schemas/greeting.json": { type: "object", properties: { greeting: { type: "string" } }, required: ["greeting"] },
  "input_schema.json": {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    type: "object",
    additionalProperties: false,
    properties: { client: { type: "string" }, hours: { type: "integer", minimum: 0 } },
    required: ["client", "hours"],
  },
};
