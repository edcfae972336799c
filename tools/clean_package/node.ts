/** What `lexnorm-clean` exports where there is a disk: all of `lib/clean.ts`, with functions that take paths too. */
import { guarded } from "../../lib/api/guard.ts";
import * as onDisk from "../../lib/normalise/light.ts";

export * from "../../lib/clean.ts";

/** Loads a model and the user's rules once, to clean any number of texts. */
export const loadCleaner: typeof onDisk.loadCleaner = guarded("loadCleaner", onDisk.loadCleaner);
/** Cleans one raw text. Outside the listed edits not a character changes. */
export const normalise: typeof onDisk.normalise = guarded("normalise", onDisk.normalise);
/** Cleans a text, CSV, TSV, JSON Lines or xlsx file. A table gains a column, `NAME_normalised`. */
export const normaliseFile: typeof onDisk.normaliseFile = guarded("normaliseFile", onDisk.normaliseFile);
