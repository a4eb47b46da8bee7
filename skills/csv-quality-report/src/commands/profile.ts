import { command, opt } from "@kit/cli";
import { digest } from "../interpretation/digest.js";
import { profileFile } from "../profile/profile-file.js";
import { groupRows, issueRows } from "../report/sheets.js";
import { writeCsv } from "../table/write.js";
import { protect, writeDocument } from "./documents.js";
import { explaining } from "./failures.js";
import { dateOptions, group_by, language, readingOptions } from "./options.js";

/** How many of a finding's examples the profile keeps. The sheet of issues has many more. */
const examplesKept = 5;

/** Profiles a CSV file. With `profile_file` it returns the digest for a model; without, the whole profile. */
export const profile = command({
  summary: "Profile a CSV file: types, gaps, invalid values, duplicates, outliers and groups",
  description:
    "Returns the whole profile or, when --profile-file saves that, a short digest of it for a model to read.",
  effect: "idempotent",
  input: {
    file: opt.path({ help: "The CSV file", file: true, readable: true, required: true }),
    group_by: opt.string({ help: group_by.help, nullable: true }),
    ...dateOptions,
    ...readingOptions,
    profile_file: opt.path({ help: "Save the profile here, as JSON" }),
    issues_file: opt.path({ help: "Save the rows behind each finding here, as CSV" }),
    groups_file: opt.path({ help: "Save the groups here, as CSV" }),
    language,
  },
  run: ({ profile_file, issues_file, groups_file, ...input }, { signal }) =>
    explaining(input.language, async () => {
      protect(input.file, [profile_file, issues_file, groups_file]);
      const whole = await profileFile({ ...input, group_by: input.group_by ?? undefined }, signal);
      const files: string[] = [];
      if (issues_file) files.push(await writeCsv(issues_file, issueRows(whole.findings)));
      if (groups_file && whole.grouping) files.push(await writeCsv(groups_file, groupRows(whole.grouping)));
      for (const { examples } of whole.findings) examples.splice(examplesKept);
      if (!profile_file) return whole;
      await writeDocument(profile_file, whole);
      return { profile_file, sheets: files, digest: digest(whole) };
    }),
});
