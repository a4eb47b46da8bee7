import { detach } from "../table/rows.js";
import { parseNumber } from "../values/numbers.js";
import { clean, isPlaceholder } from "../values/text.js";

/** A column's numbers so far, added up with each decimal mark, since the right one is not yet known. */
export interface RunningSum {
  point: number;
  comma: number;
  count: number;
  zeros: number;
}

/** What a row is. A `doubtful` one is counted as data, and reported. */
type Verdict = "data" | "doubtful" | "totals" | "unmatched_totals";

/** The cell that calls its row a total or an average. */
interface Label {
  text: string;
  column: number;
}

/** How a row's numbers compare with the rows above. */
interface Match {
  hits: number;
  misses: number;
  /** The most additions that it took to reach a hit. The more there are, the less likely is chance. */
  additions: number;
}

const hint = /total|totaal|^all$|overall|итого|总和|sum|gesamt|ergebnis|average|mean|计|計|汇总|平均/i;
/** Words that only the arithmetic can tell from a name, such as `Total Recall`. */
const possible =
  /^(?:(?:grand|sub)[ -]?)?totaa?l(?:s|e|es|t)?\b|^(?:all|overall|итого|总和):?$|\b(?:sub-?|sous-)?totals?\W*$|^sum\b|(?:summe|gesamt|ergebnis)\W*$|[合总總小共]\s*[计計]|汇总/i;
/** Words that are worth a mention even if the arithmetic fails. */
const likely = /(?:\b(?:sub-?)?totals?|^sum|summe|^gesamt|[合总總小]\s*[计計]|汇总)\s*[:：]?$/i;
/** Words that name nothing but a total. */
const certain =
  /^(?:grand totals?|sub-?totals?|totals|(?:gesamt)?summe|gesamt(?:ergebnis)?|[合总總小]\s*[计計])\s*[:：]?$|^total\s*:$/i;
const average = /^(?:(?:grand )?average|mean|平均[值数]?)\s*[:：]?$/i;
const statistic = /^(?:count|min(?:imum)?|max(?:imum)?|median|std\.? ?dev|计数|最[大小]值|中位数)\s*[:：]?$/i;

/** How many subtotals back a larger one can begin. */
const maxMarks = 200;
const nothing: RunningSum = { point: 0, comma: 0, count: 0, zeros: 0 };

/** The label among a row's first cells, if it has one. */
export function findLabel(cells: string[]): Label | undefined {
  for (let column = 0, seen = 0; column < cells.length && seen < 3; column++) {
    const cell = cells[column];
    if (!cell) continue;
    seen++;
    if (cell.length > 80 || !hint.test(cell)) continue;
    const text = clean(cell);
    if (possible.test(text) || average.test(text)) return { text, column };
  }
  return undefined;
}

/** Tells rows of totals from data, by comparing them with the sums of the data so far. */
export class Totals {
  /** The sums as they stood at each total. A later total may cover the rows since any of them. */
  private readonly marks: RunningSum[][] = [];
  /** Labels that turned out to be data, and so stay data. */
  private readonly names = new Set<string>();
  private previous: Verdict = "data";

  /** `columns` are kept up to date by the caller. `alwaysFilled` says whether a column has had no gap yet. */
  constructor(
    private readonly columns: RunningSum[],
    private readonly alwaysFilled: (column: number) => boolean,
  ) {}

  /** Judges a row. One at the `edge` of the table, where totals belong, needs less proof. */
  judge(cells: string[], edge: boolean): Verdict {
    const label = findLabel(cells);
    const first = cells[0]?.trim() ?? "";
    if (label) this.previous = this.judgeLabelled(cells, label, edge);
    else if (this.previous === "totals" && statistic.test(first)) this.previous = "totals";
    else this.previous = edge || (first === "" && this.alwaysFilled(0)) ? this.judgeBare(cells, edge) : "data";
    return this.previous;
  }

  private judgeLabelled(cells: string[], label: Label, edge: boolean): Verdict {
    const { text, column } = label;
    if (!cells.slice(column).some((cell) => parseNumber(clean(cell)))) {
      return likely.test(text) ? this.judgeBare(cells.with(column, ""), edge) : "data";
    }
    if (this.names.has(text)) return likely.test(text) ? "doubtful" : "data";
    const others = this.marks.length > 0;
    const gap = this.hasRareGap(cells);
    const alone = /^total$/i.test(text);
    // Rates stand beside sums, so a miss is forgiven where the hits are unlikely to be chance.
    const reaches = (needed: number) => (match: Match) =>
      match.hits > 0 ? match.additions >= Math.max(needed, match.misses / match.hits) : match.misses === 0 && others;
    // `Average` is also a rating, and a name may have the same number as the one row above it.
    const needed =
      others || gap ? 0 : average.test(text) ? (edge ? 2 : 4) : likely.test(text) && (edge || !alone) ? 0 : 1;
    if (this.close(cells, label, reaches(needed))) return "totals";
    if (edge && (certain.test(text) || (alone && gap))) return "unmatched_totals";
    if (this.names.size < 1000) this.names.add(detach(text));
    return likely.test(text) || others || reaches(0)(this.compare(cells, label, [])) ? "doubtful" : "data";
  }

  private judgeBare(cells: string[], edge: boolean): Verdict {
    const texts = cells.map(clean);
    const gap =
      this.hasRareGap(cells) && texts.every((text) => text === "" || isPlaceholder(text) || parseNumber(text));
    if (!gap && !edge) return "data";
    const reaches = (needed: number) => (match: Match) => match.additions >= needed && match.misses <= match.hits;
    if (gap && this.close(cells, undefined, reaches(this.marks.length > 0 ? 1 : edge ? 2 : 3))) return "totals";
    // In a column of ids, 3 follows 1 and 2.
    return reaches(gap && texts[0] === "" ? 1 : 2)(this.compare(cells, undefined, [])) ? "doubtful" : "data";
  }

  private hasRareGap(cells: string[]): boolean {
    return this.columns.some((_, column) => !cells[column]?.trim() && this.alwaysFilled(column));
  }

  /** Whether the row sums those since the start or since some mark. If so, it is a mark itself. */
  private close(cells: string[], label: Label | undefined, enough: (match: Match) => boolean): boolean {
    const covers = (mark: RunningSum[]) => enough(this.compare(cells, label, mark));
    const from = this.marks.findLastIndex(covers);
    if (from < 0 && !covers([])) return false;
    // An average beside a total covers the same rows.
    if (label && average.test(label.text)) return true;
    this.marks.length = from + 1;
    this.marks.push(this.columns.map(({ point, comma, count, zeros }) => ({ point, comma, count, zeros })));
    if (this.marks.length > maxMarks) this.marks.shift();
    return true;
  }

  private compare(cells: string[], label: Label | undefined, mark: RunningSum[]): Match {
    const match = { hits: 0, misses: 0, additions: 0 };
    const isMean = label !== undefined && average.test(label.text);
    // Numbers before the label, such as a year or a rank, say which rows are meant.
    for (let column = label?.column ?? 0; column < this.columns.length; column++) {
      const written = parseNumber(clean(cells[column] ?? ""));
      const [now = nothing, then = nothing] = [this.columns[column], mark[column]];
      const count = now.count - then.count;
      const terms = count - (now.zeros - then.zeros);
      if (!written || (written.point === 0 && terms === 0)) continue;
      const agrees = (decimal: "point" | "comma") => {
        const value = written[decimal];
        const expected = (now[decimal] - then[decimal]) / (isMean ? count : 1);
        // Cells are saved as they are shown, so rounded parts can fall a little short of a labelled total.
        const slack = isMean ? halfLastDigit(value) : Math.abs(value) * (label && terms > 1 ? 0.002 : 0);
        return Math.abs(value - expected) <= slack + Math.abs(now[decimal]) * 1e-11 + 1e-9;
      };
      if (terms > Number(isMean) && (agrees("point") || agrees("comma"))) {
        match.hits++;
        match.additions = Math.max(match.additions, terms - 1);
      } else match.misses++;
    }
    return match;
  }
}

function halfLastDigit(value: number): number {
  return 0.5 * 10 ** -(String(value).split(".")[1]?.length ?? 0);
}
