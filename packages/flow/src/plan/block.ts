import { type Report, top } from "./diagnostics.js";

/** Text cut from a file, and the line on which it starts there. */
export interface Block {
  text: string;
  line: number;
}

/** The one fenced `flow` block of a Markdown file. One shown inside another fence is only an example. */
export function findFlowBlock(markdown: string, report: Report): Block | undefined {
  const lines = markdown.split(/\r\n?|\n/);
  const blocks: Block[] = [];
  let open: { fence: string; at: number; isFlow: boolean } | undefined;
  lines.forEach((line, at) => {
    const [, fence = "", info = ""] = /^ {0,3}(`{3,}|~{3,})(.*)$/.exec(line) ?? [];
    if (!fence || (fence[0] === "`" && info.includes("`"))) return;
    if (!open) open = { fence, at, isFlow: /^\s*flow(\s|$)/i.test(info) };
    else if (fence.startsWith(open.fence) && info.trim() === "") {
      if (open.isFlow) blocks.push({ text: lines.slice(open.at + 1, at).join("\n"), line: open.at + 2 });
      open = undefined;
    }
  });
  const [first, second] = blocks;
  if (open?.isFlow) {
    report.error(
      "flow-block",
      { line: open.at + 1, column: 1 },
      "The flow block is never closed",
      `End it with ${open.fence}.`,
    );
  } else if (second) {
    report.error(
      "flow-block",
      { line: second.line - 1, column: 1 },
      "A second flow block",
      "Keep one; fence examples as yaml.",
    );
  } else if (!first) report.error("flow-block", top, "There is no flow block", "Put the flow between ```flow and ```.");
  else return first;
  return undefined;
}
