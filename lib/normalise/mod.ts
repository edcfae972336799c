/** Cleaning raw text and users' files. */
export type { ColumnOptions } from "../files/batch.ts";
export type { Pair } from "../files/list_formats.ts";
export type { ByteSource, FileContent } from "../files/source.ts";
export type { CleanedText, Cleaner, CleanerRules, TextModel } from "./cleaner.ts";
export type { LineReading } from "./lines.ts";
export {
  type CleanerOptions,
  loadCleaner,
  normalise,
  normaliseFile,
  type NormaliseFileOptions,
} from "./load.ts";
export type { CleaningOptions, Destination, DictionarySource, FileCleaningOptions } from "./options.ts";
export type { Summary } from "./summary.ts";
export type { FindTermsOptions } from "./terms/find.ts";
export { findTerms } from "./terms/load.ts";
export * from "./terms/mod.ts";
export { writeTerms, type WriteTermsOptions } from "./terms/on_disk.ts";
export { applyEdits, type Proposal, type Span, type TextEdit } from "./text_edit.ts";
