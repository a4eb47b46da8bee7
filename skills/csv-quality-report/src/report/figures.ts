/** A number to read: two decimals, or four significant digits if that shows more. Intl would slow every start. */
export function figure(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-6)) return value.toExponential(2);
  const [whole = "", fraction] = String(Number(size >= 10 ? value.toFixed(2) : value.toPrecision(4))).split(".");
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, ",");
  return fraction ? `${grouped}.${size >= 10 ? fraction.padEnd(2, "0") : fraction}` : grouped;
}

/** A share. It never rounds a few to none, or nearly all to all. */
export function percent(part: number, whole: number): string {
  const share = (part / whole) * 100;
  if (share > 0 && share < 0.05) return "<0.1%";
  if (share < 100 && share >= 99.95) return ">99.9%";
  return `${Number(share.toFixed(1))}%`;
}

/** A count and its share of `whole`. */
export function portion(part: number, whole: number): string {
  return part === 0 ? "0" : `${figure(part)} (${percent(part, whole)})`;
}

/** Counts as a row of bars. */
export function sparkline(counts: number[]): string {
  const tallest = Math.max(...counts);
  return counts.map((count) => "▁▂▃▄▅▆▇█".charAt(Math.ceil((count / tallest) * 7))).join("");
}
