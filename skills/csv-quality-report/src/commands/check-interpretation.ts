import { command, opt } from "@kit/cli";
import { review } from "../interpretation/review.js";
import { protect, readProfile, writeDocument } from "./documents.js";
import { explaining } from "./failures.js";
import { profile_file } from "./options.js";

/** Checks a model's statements against a profile, and saves those that pass for `render`. */
export const checkInterpretation = command({
  summary: "Check an interpretation's figures and column names against a profile",
  effect: "idempotent",
  input: {
    profile_file,
    summary: opt.string({ help: "The overall judgement; leave it out if there is no interpretation", nullable: true }),
    key_findings: opt.list(opt.string(), { help: "A statement about the data", nullable: true }),
    recommendations: opt.list(opt.string(), { help: "Something to do", nullable: true }),
    review_file: opt.path({ help: "Where the outcome goes", default: "interpretation_status.json" }),
  },
  run: ({ profile_file, review_file, summary, key_findings, recommendations }) =>
    explaining("en", async () => {
      protect(profile_file, [review_file]);
      const said = { summary: summary ?? "", key_findings: key_findings ?? [], recommendations: recommendations ?? [] };
      const given = typeof summary === "string" || said.key_findings.length + said.recommendations.length > 0;
      const checked = review(given ? said : null, readProfile(profile_file));
      await writeDocument(review_file, checked);
      return { review_file, outcome: checked.outcome, faults: checked.faults };
    }),
});
