import { uniformInt } from "pure-rand/distribution/uniformInt";
import { mersenne } from "pure-rand/generator/mersenne";
import type { CsvRow } from "./table/write.js";

/** What made-up records to make. The same settings always give the same records. */
interface SyntheticOptions {
  employees: string[];
  regions: string[];
  record_count: number;
  seed: number;
  start_date?: string | undefined;
  end_date?: string | undefined;
}

/** The columns of the made-up records. */
export const syntheticColumns = ["record_id", "date", "employee", "region", "amount", "quantity", "status"];

const dayLength = 86_400_000;

/**
 * A header, then `record_count` sales with a few faults of each kind that real exports have. They span the calendar
 * years that the date filter touches, or 2025, so that a filter has rows to keep and rows to drop.
 */
export function* syntheticRows(options: SyntheticOptions): Generator<CsvRow> {
  const { employees, regions, record_count, seed, start_date, end_date } = options;
  const generator = mersenne(seed);
  const between = (low: number, high: number) => uniformInt(generator, low, high);
  const pick = (values: string[]) => values[between(0, values.length - 1)] ?? "";
  const chance = (percent: number) => between(1, 1000) <= percent * 10;
  const newYear = Date.parse(`${(start_date ?? end_date ?? "2025").slice(0, 4)}-01-01`);
  const days = (Date.parse(`${(end_date ?? start_date ?? "2025").slice(0, 4)}-12-31`) - newYear) / dayLength;

  const record = (id: number): CsvRow => {
    const date = new Date(newYear + between(0, days) * dayLength).toISOString().slice(0, 10);
    const quantity = between(1, 12);
    const cents = quantity * (between(2000, 9000) + between(0, 7000));
    const amount = (chance(1) ? cents * 100 : cents) / 100;
    const status = pick(["paid", "paid", "paid", "pending", "refunded"]);
    return [
      `R${String(id).padStart(6, "0")}`,
      chance(1) ? `${date.slice(0, 4)}-02-30` : date,
      pick(employees),
      pick(regions),
      chance(4) ? null : chance(1) ? pick(["TBD", "#VALUE!"]) : amount,
      chance(1.5) ? "N/A" : quantity,
      chance(2) ? status.toUpperCase() : status,
    ];
  };

  yield syntheticColumns;
  let previous: CsvRow | undefined;
  for (let id = 1; id <= record_count; id++) {
    previous = previous && chance(1.5) ? previous : record(id);
    yield previous;
  }
}
