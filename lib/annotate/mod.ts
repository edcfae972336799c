/** Building a labelled dataset from raw text: draft, correct in a spreadsheet, check; or from corrected texts. */
export type { Misalignment } from "./alignment.ts";
export { checkDataset, type CheckOptions, type CheckReport } from "./check.ts";
export type { Inconsistency } from "./consistency.ts";
export { type Draft, draftDataset, type DraftDocument, type DraftOptions } from "./draft.ts";
export { writeDraft } from "./sheet.ts";
export {
  type CleanerScore,
  type CorrectionSheet,
  scoreCleaner,
  type ScoreCleanerOptions,
  type ScoredRow,
  type SheetOptions,
  trainCleaner,
  type TrainCleanerOptions,
} from "./corrections.ts";
export { type AlignedTexts, alignTexts } from "../data/formats/corrections/labels.ts";
export type { CleanedRow, ErrorsRemoved } from "../evaluation/raw_text.ts";
export type { Correction as CorrectedText, CorrectionsOptions } from "../files/corrections.ts";
