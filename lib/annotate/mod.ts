/** Building a labelled dataset from raw text: draft, correct in a spreadsheet, check. */
export type { Misalignment } from "./alignment.ts";
export { checkDataset, type CheckOptions, type CheckReport } from "./check.ts";
export type { Inconsistency } from "./consistency.ts";
export { type Draft, draftDataset, type DraftDocument, type DraftOptions } from "./draft.ts";
export { writeDraft } from "./sheet.ts";
