import { command, opt } from "@kit/cli";
import { dateRange } from "../profile/date-range.js";
import { syntheticRows } from "../synthetic.js";
import { writeCsv } from "../table/write.js";
import { explaining } from "./failures.js";
import { dateOptions, language, syntheticOptions } from "./options.js";

/** Writes synthetic sales records. */
export const generate = command({
  summary: "Write synthetic sales records, with faults put in on purpose",
  description: "The records span the calendar years that the dates touch, or 2025.",
  effect: "idempotent",
  input: {
    ...syntheticOptions,
    employees: opt.list(opt.string(), { help: "An employee's name", required: true, minItems: 1 }),
    regions: opt.list(opt.string(), { help: "A region's name", required: true, minItems: 1 }),
    ...dateOptions,
    data_file: opt.path({ help: "Where the records go", default: "generated_data.csv" }),
    language,
  },
  run: (input, { signal }) =>
    explaining(input.language, async () => {
      dateRange(input);
      await writeCsv(input.data_file, syntheticRows(input), signal);
      return { data_file: input.data_file, rows: input.record_count };
    }),
});
