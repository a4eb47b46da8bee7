import type { Words } from "./en.js";
import { figure } from "./figures.js";

/** The report's wording in Chinese. */
export const zh: Words = {
  comma: "、",
  semicolon: "；",
  title: (name) => `数据质量报告：${name}`,
  syntheticTitle: "数据质量报告：模拟数据",
  synthetic: (seed) => `这些记录是模拟数据（随机种子 ${seed}），其中的问题是有意加入的。`,
  size: (name, rows, columns) => `${name} 共有 ${figure(rows)} 行、${figure(columns)} 列。`,
  filter: (column, start, end, kept, outside, undated) =>
    `本报告只统计 ${column} ${[start && `不早于 ${start}`, end && `不晚于 ${end}`].filter(Boolean).join(" 且")} 的 ${figure(kept)} 行，不含范围之外的 ${figure(outside)} 行和日期无法识别的 ${figure(undated)} 行。`,
  verdict: (high, medium, low) =>
    `**共发现 ${high + medium + low} 个问题：高 ${high} 个，中 ${medium} 个，低 ${low} 个。**`,
  clean: "**各项检查均未发现问题。**",
  summary: ["行数:", "完整行:", "重复行:", "缺失单元格:", "无效单元格:"],

  findingsTitle: "发现的问题",
  findingsHead: ["严重程度", "列", "问题", "行数:", "示例"],
  severities: { high: "**高**", medium: "中", low: "低" },
  findings: {
    ragged_rows: ["单元格数与表头不符", "值可能错位。请检查是否有未加引号的分隔符，或导出是否被截断。"],
    duplicate_rows: ["重复行", "除非同一事件确实会发生两次，否则请先去重再汇总。"],
    possible_title: ["第一行数据像是表头", "如果它的上一行是标题，请把 `header_row` 设为这一行。"],
    no_header: ["没有表头", "第一行看起来是数据，已按数据统计。如果它是列名，请设置 `header_row`。"],
    unnamed_column: ["没有列名", "请为该列命名。本报告以它的位置称呼它。"],
    repeated_name: ["列名与前面的列重复", "请重命名其中一列。本报告在后一列的名称后加上了它的位置。"],
    empty_column: ["整列为空", "请删除该列，或查明导出时为何没有值。"],
    missing: ["缺失值", "请从数据源补全，或明确它们表示零、未知还是不适用。"],
    invalid: ["无效值", "请更正。这些值不符合该列的类型，未计入统计。"],
    ambiguous_numbers: ["小数点不明确", "请把 `decimal` 设为 `point` 或 `comma`。在此之前该列按文本统计。"],
    ambiguous_dates: ["日和月的先后不明确", "请把 `date_order` 设为 `dmy` 或 `mdy`。在此之前该列按文本统计。"],
    assumed_thousands: ["符号按千位分隔符读取", "仅凭该列无法确定。如果这些是小数，请设置 `decimal`。"],
    serial_dates: ["日期被存成了序列号", "请在电子表格中把该列设为日期格式后重新导出。"],
    repeated_ids: ["不同的行使用同一编号", "如果编号应当唯一，请先确认哪一行正确，再用它关联其他表。"],
    spellings: ["同一标签有多种写法", "请统一写法。目前每种写法分别计数和分组。"],
    placeholders: ["可能表示空值的文本", "如果确实表示空值，请清空这些单元格。目前它们按有值统计。"],
    padded: ["值的前后有空格", "关联或筛选之前请去掉空格。本报告已忽略这些空格。"],
    outliers: ["极端值", "请与数据源核对。它们可能是真实的，但会明显影响均值和合计。"],
    constant: ["每一行的值都相同", "请确认导出时没有误加筛选条件。"],
  },
  adviceTitle: "处理建议",
  row: (row, value) => (value ? `第 ${row} 行：${value}` : `第 ${row} 行`),
  repeats: (row) => `与第 ${row} 行重复`,
  usual: (spelling) => `（通常写作${spelling}）`,
  more: (count, file) => `其余 ${figure(count)} 项见 ${file}。`,

  interpretationTitle: "解读",
  noModel: "未指定模型，因此本报告不含解读。报告中的所有内容均由数据计算得出。",
  byModel: "本节由模型根据数据概况撰写。其中的数字和列名都能在概况中找到，推断则出自模型。",
  rejected: "模型的解读未通过与数据概况的核对，已略去。",
  dropped: (count) => `有 ${count} 条陈述引用了概况中没有的数字或列，已略去。`,
  recommendations: "模型建议：",

  columnsTitle: "各列概况",
  columnsHead: ["列", "类型", "缺失:", "无效:", "不同值:", "范围或最常见的值"],
  types: { integer: "整数", number: "数值", date: "日期", boolean: "布尔", text: "文本", empty: "空" },
  range: (least, greatest) => `${least} 至 ${greatest}`,
  allDifferent: (example) => `各不相同，如 ${example}`,
  numbersTitle: "数值分布",
  numbersHead: ["列", "最小值:", "25%:", "中位数:", "75%:", "最大值:", "均值:", "标准差:", "零:", "负数:", "形状"],

  groupsTitle: (column) => `按 ${column} 分组`,
  groupsHead: ["行数:", "重复行:", "缺失单元格:", "无效单元格:"],
  measureHead: (column) => [`${column} 合计:`, `${column} 均值:`],
  groupKinds: { missing: "*缺失*", invalid: "*无效*", rest: "*其余各组*" },
  groupsShown: (shown, all, saved) =>
    `共 ${figure(all)} 组，以上是最大的 ${shown} 组。groups.csv 列出了${saved < all ? `最大的 ${figure(saved)} 组，其余合为一组` : "全部分组"}。`,

  readingTitle: "文件的读取方式",
  delimiters: { ",": "逗号", ";": "分号", "\t": "制表符", "|": "竖线" },
  layout: (encoding, delimiter, headerRow) =>
    `编码为 ${encoding}，以${delimiter}分隔，${headerRow ? `表头在第 ${headerRow} 行` : "没有表头"}。行号与电子表格中的一致。`,
  skipped: (row, reason, text) => `第 ${row} 行是${reason}，未计入：${text}`,
  reasons: { above_header: "表头上方的文字", units: "单位行", totals: "合计行", fence: "代码块标记" },
  emptyRows: (count) => `${figure(count)} 个空行未计入。`,
  repeatedHeaders: (count) => `${figure(count)} 个重复出现的表头未计入。`,
  decimal_comma: (columns) => `${columns} 以逗号作小数点。`,
  day_first: (columns) => `${columns} 中日在月之前。`,
  month_first: (columns) => `${columns} 中月在日之前。`,
  definitions: [
    "*缺失*指单元格为空，或在数值、日期、布尔列中写着 N/A、null 之类。*无效*指无法按该列多数值的类型读取。*完整行*不含这两种单元格。",
    "*极端值*指超出四分位数三倍四分位距以上的值。统计包含重复行和极端值，*形状*不含极端值。",
    "同一文件夹中，issues.csv 列出了各问题所在的行，profile.json 保存了未经舍入的数字。",
  ],
};
