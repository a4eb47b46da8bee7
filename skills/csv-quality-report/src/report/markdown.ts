const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** Someone else's text, made safe to put anywhere in a line of Markdown: it shows as written and does nothing. */
export function literal(text: string): string {
  return (
    text
      // biome-ignore lint/suspicious/noControlCharactersInRegex: these are shown as symbols, so that they cannot act
      .replace(/[\0-\x1f]/g, (control) =>
        control === "\n" ? "↵" : String.fromCharCode(0x2400 + control.charCodeAt(0)),
      )
      .replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, "\ufffd")
      .replace(/[\\`*[\]|~$#@{]|(?<![a-z\d])_|_(?![a-z\d])|:(?=\/\/)|(?<=www)\./gi, "\\$&")
      .replace(/[<>]|&(?! )/g, (character) => entities[character] ?? "")
  );
}

/** Keeps a line that starts with someone else's text from becoming a list, a rule or code. */
export function paragraph(line: string): string {
  return line.trim().replace(/^(\d+(?=[.)](?: |$))|(?=[-+=]))/, "$1\\");
}

/** A table. A heading that ends in `:` sets its column to the right, as numbers are set. */
export function table(headings: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  const rule = headings.map((heading) => (heading.endsWith(":") ? "---:" : "---"));
  return [headings.map((heading) => heading.replace(/:$/, "")), rule, ...rows].map(line).join("\n");
}

/** A bulleted list. */
export function list(items: string[]): string {
  return items.map((item) => `- ${paragraph(item)}`).join("\n");
}
