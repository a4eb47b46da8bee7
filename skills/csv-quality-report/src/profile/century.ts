import type { Day } from "../values/dates.js";

const year = 10_000;
const pastName = /birth|\bborn\b|(?<![a-z])d\.?o\.?b(?![a-z])|geburt|naissance|nacimiento|出生|生日/i;
const futureName = /expir|matur|(?<![a-z])(?:due|until|ends?)(?![a-z])|到期|有效期|截止/i;

function today(): Day {
  const now = new Date();
  return now.getFullYear() * year + (now.getMonth() + 1) * 100 + now.getDate();
}

const endOfYear = (ahead: number): Day => (new Date().getFullYear() + ahead) * year + 1231;

/** The last day that a two-digit year can mean in the column called `name`, and whether the name settles it. */
export function latestDay(name: string): { latest: Day; settled: boolean } {
  if (pastName.test(name)) return { latest: today(), settled: true };
  return futureName.test(name) ? { latest: endOfYear(50), settled: true } : { latest: endOfYear(10), settled: false };
}

/** The days of this century that could as well be plans as history, if their year has two digits. */
export function contestedDays(): [after: Day, upTo: Day] {
  return [endOfYear(1), endOfYear(40)];
}
