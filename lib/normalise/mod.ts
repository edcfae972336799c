/** Cleaning raw text and users' files. */
export type { CleanedText, Cleaner, TextModel } from "./cleaner.ts";
export { normaliseFile, type NormaliseFileOptions } from "./files.ts";
export { type CleanerOptions, loadCleaner, normalise } from "./load.ts";
export type { Summary } from "./summary.ts";
export { applyEdits, type TextEdit } from "./text_edit.ts";
