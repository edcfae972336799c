/**
 * The package `lexnorm-clean`: cleaning, and the systems that need no tensors. All that this file reaches runs on
 * Deno, on Node and in a browser, so it takes bytes and streams. Where there is a disk, the package lays
 * `normalise/light.ts` over it, and the same functions take paths too.
 *
 * @module
 */
import { guarded } from "./api/guard.ts";
import * as inMemory from "./normalise/in_memory.ts";
import * as found from "./normalise/terms/find.ts";
import * as terms from "./normalise/terms/mod.ts";

export { InputError, LexnormError, Stopped } from "./base/errors.ts";
export type { CurvePoint, Monitor, Progress } from "./base/monitor.ts";
export { type Token, tokenise, type TokenStyle } from "./text/tokenise.ts";
export type { ColumnOptions } from "./files/batch.ts";
export type { Pair } from "./files/list_formats.ts";
export type { ByteSource, FileContent } from "./files/source.ts";
export type { Convention, LetterCase } from "./data/convention.ts";
export type { Document, LabelledDocument } from "./data/document.ts";
export type { Edit } from "./systems/edit.ts";
export type { Normaliser, PredictOptions, TrainedNormaliser } from "./systems/normaliser.ts";
export type { Dictionary } from "./systems/post/dictionary.ts";
export { type LightModel, openLightModel } from "./models/light_model.ts";
export type { CleanedText, Cleaner, CleanerRules, TextModel } from "./normalise/cleaner.ts";
export type { LineReading } from "./normalise/lines.ts";
export type {
  CleaningOptions as CleanerOptions,
  Destination,
  DictionarySource,
  FileCleaningOptions as NormaliseFileOptions,
} from "./normalise/options.ts";
export type { Summary } from "./normalise/summary.ts";
export type { FindTermsOptions } from "./normalise/terms/find.ts";
export {
  type Answer,
  Review,
  type SavedReview,
  type TableFormat,
  type Term,
  type TermExample,
  type TermVariant,
  type Variant,
} from "./normalise/terms/mod.ts";
export { applyEdits, type Proposal, type Span, type TextEdit } from "./normalise/text_edit.ts";

/** Loads a model and the user's rules once, to clean any number of texts. */
export const loadCleaner: typeof inMemory.loadCleaner = guarded("loadCleaner", inMemory.loadCleaner);
/** Cleans one raw text. Outside the listed edits not a character changes. */
export const normalise: typeof inMemory.normalise = guarded("normalise", inMemory.normalise);
/** Cleans a text, CSV, TSV, JSON Lines or xlsx file. A table gains a column, `NAME_normalised`. */
export const normaliseFile: typeof inMemory.normaliseFile = guarded("normaliseFile", inMemory.normaliseFile);
/** What is worth a person's answer in one file or several, in the order that makes reviewing pay most. */
export const findTerms: typeof found.findTerms = guarded("findTerms", found.findTerms);
/** The same of some texts, with a cleaner that has learned from them. */
export const termsOf: typeof terms.termsOf = guarded("termsOf", terms.termsOf);
/** The table that a person reviews. As it stands or corrected, it is a dictionary. */
export const termsTable: typeof terms.termsTable = guarded("termsTable", terms.termsTable);
/** A dictionary's file, from pairs or from a review. */
export const dictionaryFile: typeof terms.dictionaryFile = guarded("dictionaryFile", terms.dictionaryFile);
