/** The first key that some object of a valid JSON text has twice, and where it stands the second time. */
export function findRepeatedKey(text: string): { key: string; at: number } | undefined {
  const objects: Set<string>[] = [];
  let [start, end] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === "{") objects.push(new Set());
    else if (char === "}") objects.pop();
    else if (char === '"') {
      start = at;
      at = end = closingQuote(text, at);
    } else if (char === ":") {
      const spelling = text.slice(start + 1, end);
      const key: string = spelling.includes("\\") ? JSON.parse(`"${spelling}"`) : spelling;
      const keys = objects.at(-1);
      if (keys?.has(key)) return { key, at: start };
      keys?.add(key);
    }
  }
  return undefined;
}

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); ; at = text.indexOf('"', at + 1)) {
    let slashes = 0;
    while (text[at - 1 - slashes] === "\\") slashes++;
    if (slashes % 2 === 0) return at;
  }
}
