import { Refusal } from "../language.js";
import { type Day, parseIsoDay } from "../values/dates.js";
import { type Column, findColumn, listNames, type Table } from "./table.js";

/** The days to keep, both ends included. */
export interface DateChoices {
  start_date?: string | undefined;
  end_date?: string | undefined;
  date_column?: string | undefined;
}

/** The first and last day to keep, or nothing if neither is given. */
export function dateRange({ start_date, end_date }: DateChoices): [start: Day, end: Day] | undefined {
  if (start_date === undefined && end_date === undefined) return undefined;
  const start = start_date === undefined ? 0 : readDay("start_date", start_date);
  const end = end_date === undefined ? Number.POSITIVE_INFINITY : readDay("end_date", end_date);
  if (start <= end) return [start, end];
  throw new Refusal("INVALID_VALUE", {
    en: `start_date (${start_date}) is after end_date (${end_date}).`,
    zh: `start_date（${start_date}）晚于 end_date（${end_date}）。`,
  });
}

function readDay(setting: string, text: string): Day {
  const day = parseIsoDay(text);
  if (day) return day;
  throw new Refusal("INVALID_VALUE", {
    en: `${setting} must be a real date written as YYYY-MM-DD, not ${JSON.stringify(text)}.`,
    zh: `${setting} 必须是 YYYY-MM-DD 格式的有效日期，而不是 ${JSON.stringify(text)}。`,
  });
}

/** The column to filter by: the one that is named, or the only one with dates. */
export function dateColumn(table: Table, name: string | undefined): Column {
  const dated = table.columns.filter(
    ({ format, doubt }) => format.type === "date" || doubt?.kind === "ambiguous_dates" || doubt?.kind === "year_first",
  );
  if (name === undefined && dated.length > 1) {
    throw new Refusal("COLUMN_NEEDED", {
      en: `Several columns hold dates. Set date_column to one of ${listNames(dated)}.`,
      zh: `有多列包含日期。请把 date_column 设为其中之一：${listNames(dated)}。`,
    });
  }
  const column = name === undefined ? dated[0] : findColumn(table, name, "date_column");
  if (column?.format.type === "date") return column;
  if (column?.doubt?.kind === "ambiguous_dates") {
    const { row, value } = column.doubt.examples[0] ?? {};
    throw new Refusal("INVALID_CSV", {
      en: `${value} in row ${row} of ${listNames([column])} could have the day or the month first. Set date_order to dmy or mdy.`,
      zh: `${listNames([column])} 列第 ${row} 行的 ${value} 无法判断日和月的先后。请把 date_order 设为 dmy 或 mdy。`,
    });
  }
  if (column?.doubt?.kind === "year_first") {
    throw new Refusal("INVALID_CSV", {
      en: `The dates in ${listNames([column])} may have a two-digit year first. Export them with four-digit years or, if the year is last, set date_order.`,
      zh: `${listNames([column])} 列的日期可能以两位数年份开头。请用四位数年份重新导出；如果年份在末尾，请设置 date_order。`,
    });
  }
  throw new Refusal("COLUMN_NEEDED", {
    en: `${column ? `${listNames([column])} does not hold` : "No column holds"} dates such as 2025-01-31, so rows cannot be filtered by date. Years alone and spreadsheet serial numbers are not dates.`,
    zh: `${column ? `${listNames([column])} 列不包含` : "没有任何一列包含"}形如 2025-01-31 的日期，无法按日期筛选。单独的年份和电子表格序列号不算日期。`,
  });
}
