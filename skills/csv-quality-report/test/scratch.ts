import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { noReview } from "../src/interpretation/review.js";
import { profileFile } from "../src/profile/profile-file.js";
import { renderReport } from "../src/report/report.js";

export const scratchFolder = () => mkdtempSync(join(tmpdir(), "csv-"));

export function saved(content, name = "data.csv") {
  const file = join(scratchFolder(), name);
  writeFileSync(file, content);
  return file;
}

export const profileOf = (content, options = {}) => profileFile({ file: saved(content), ...options });

export const findingOf = (profile, kind) => profile.findings.find((finding) => finding.kind === kind);

export const reportOf = (profile, language) => renderReport(profile, { language, review: noReview });
