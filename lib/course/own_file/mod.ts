/** Notebook 12's steps, on the reader's own file. */
export { browseEdits } from "./browse.ts";
export { chooseFile } from "./chooser.ts";
export { correctRows } from "./correct.ts";
export { downloadResults } from "./downloads.ts";
export type { FileChoice } from "./folder.ts";
export { type OwnModel, trainOnCorrections } from "./own_model.ts";
export { openReports, type Reports, type ReportsOptions } from "./reports.ts";
export { reviewTerms } from "./review.ts";
export { compareWithDefault, type Trial, type TrialOptions, type TrialVerdict } from "./trial.ts";
