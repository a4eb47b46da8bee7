import { opt } from "@kit/cli";
import { languages } from "../language.js";

/** The language of messages and reports. */
export const language = opt.choice(languages, { help: "Language of the report and of messages", default: "en" });

/** Which days to keep. */
export const dateOptions = {
  start_date: opt.string({ help: "Keep rows from this day on (YYYY-MM-DD)" }),
  end_date: opt.string({ help: "Keep rows up to and including this day (YYYY-MM-DD)" }),
};

/** How to read a file, where that cannot be worked out. */
export const readingOptions = {
  date_column: opt.string({ help: "The column that the dates filter, if several hold dates" }),
  encoding: opt.string({ help: "Such as windows-1252, gb18030 or utf-16le, if not UTF-8" }),
  delimiter: opt.string({ help: "The character between cells, or 'tab'; found if left out" }),
  header_row: opt.integer({ help: "The row of column names, 0 for none; found if left out", min: 0, max: 200 }),
  decimal: opt.choice(["point", "comma"], { help: "The decimal mark, if the values do not show it" }),
  date_order: opt.choice(["dmy", "mdy"], { help: "Whether 01/02/2025 has the day or the month first" }),
};

/** What synthetic records to make. */
export const syntheticOptions = {
  employees: opt.list(opt.string(), { help: "An employee of the synthetic records" }),
  regions: opt.list(opt.string(), { help: "A region of the synthetic records" }),
  record_count: opt.integer({ help: "How many synthetic records", default: 500, min: 1, max: 10_000_000 }),
  seed: opt.integer({ help: "The same seed gives the same records", default: 42, min: 0, max: 2 ** 32 - 1 }),
};

/** The column to group by. */
export const group_by = opt.string({ help: "Count and sum by this column" });

/** The heading of the report. */
export const report_title = opt.string({ help: "The report's heading" });

/** A profile that an earlier command wrote. */
export const profile_file = opt.path({ help: "The profile.json that `profile` wrote", file: true, required: true });

/** The skill's whole input, as options. input_schema.json says the same to a model. */
export const requestOptions = {
  file: opt.path({ help: "The CSV file to report on", file: true, readable: true }),
  group_by,
  ...dateOptions,
  report_title,
  ...syntheticOptions,
  ...readingOptions,
};
