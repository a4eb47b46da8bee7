import { command, opt } from "@kit/cli";
import { writeText } from "../files.js";
import { noReview, type Review } from "../interpretation/review.js";
import { countBySeverity } from "../profile/findings.js";
import { renderReport } from "../report/report.js";
import { protect, readDocument, readProfile } from "./documents.js";
import { explaining } from "./failures.js";
import { language, profile_file, report_title } from "./options.js";

/** What a report found, in a few numbers. It is also the skill's `output`. */
export interface ReportSummary {
  report: string;
  rows: number;
  columns: number;
  findings: { high: number; medium: number; low: number };
  interpretation: Review["outcome"];
}

/** Writes the Markdown report. */
export const render = command({
  summary: "Write a profile as a Markdown report",
  effect: "idempotent",
  input: {
    profile_file,
    review_file: opt.path({ help: "What `check-interpretation` wrote, if there is an interpretation", file: true }),
    report_title,
    seed: opt.integer({ help: "Says that the records are synthetic, from this seed", nullable: true }),
    report_file: opt.path({ help: "Where the report goes", default: "final_report.md" }),
    language,
  },
  run: ({ profile_file, review_file, report_file, report_title, seed, language }) =>
    explaining(language, async (): Promise<ReportSummary> => {
      protect(profile_file, [report_file]);
      const profile = readProfile(profile_file);
      const review = review_file ? readDocument<Review>(review_file, ["outcome", "accepted", "faults"]) : noReview;
      const text = renderReport(profile, { language, title: report_title, seed: seed ?? undefined, review });
      await writeText(report_file, [text]);
      return {
        report: report_file,
        rows: profile.rows,
        columns: profile.columns.length,
        findings: countBySeverity(profile.findings),
        interpretation: review.outcome,
      };
    }),
});
