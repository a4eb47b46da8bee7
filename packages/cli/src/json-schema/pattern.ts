const fromPython: Record<string, string> = { "\\A": "^", "\\Z": "$", "(?P<": "(?<" };

/**
 * A schema's pattern. JSON Schema's are Unicode ones, but those written for Python have forms of their own (`\Z`,
 * `(?P<name>`, a leading `(?i)`) and escapes, such as `\-`, that only JavaScript's older syntax takes.
 */
export function compilePattern(pattern: string): RegExp {
  const [leading = "", flags = ""] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
  const source = pattern.slice(leading.length).replace(/\\.|\(\?P</g, (form) => fromPython[form] ?? form);
  try {
    return new RegExp(source, `${flags}u`);
  } catch {
    return new RegExp(source, flags);
  }
}
