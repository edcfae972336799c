/** What `lexnorm-clean` exports where there is a disk: all of `lib/clean.ts`, with functions that take paths too. */
import { guarded } from "../../lib/api/guard.ts";
import * as onDisk from "../../lib/normalise/light.ts";
import * as found from "../../lib/normalise/terms/light.ts";
import * as written from "../../lib/normalise/terms/on_disk.ts";

export * from "../../lib/clean.ts";
export type { WriteTermsOptions } from "../../lib/normalise/terms/on_disk.ts";

/** Loads a model and the user's rules once, to clean any number of texts. */
export const loadCleaner: typeof onDisk.loadCleaner = guarded("loadCleaner", onDisk.loadCleaner);
/** Cleans one raw text. Outside the listed edits not a character changes. */
export const normalise: typeof onDisk.normalise = guarded("normalise", onDisk.normalise);
/** Cleans a text, CSV, TSV, JSON Lines or xlsx file. A table gains a column, `NAME_normalised`. */
export const normaliseFile: typeof onDisk.normaliseFile = guarded("normaliseFile", onDisk.normaliseFile);
/** What is worth a person's answer in one file or several, in the order that makes reviewing pay most. */
export const findTerms: typeof found.findTerms = guarded("findTerms", found.findTerms);
/** Writes the table of terms, as xlsx, CSV or TSV by the file's name. It never overwrites answers. */
export const writeTerms: typeof written.writeTerms = guarded("writeTerms", written.writeTerms);
