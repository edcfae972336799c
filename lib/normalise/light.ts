/** Cleaning as the package `lexnorm-clean` does it on Node and Deno: with paths, and with no training or tensors. */
import { LexnormError, quote } from "../base/errors.ts";
import { fileSource } from "../files/file_source.ts";
import type { FileContent } from "../files/source.ts";
import { openLightModel } from "../models/light_model.ts";
import type { CleanedText, Cleaner } from "./cleaner.ts";
import { cleanerOnDisk, cleanOnDisk } from "./files.ts";
import type { CleaningOptions, FileCleaningOptions } from "./options.ts";
import type { Summary } from "./summary.ts";

/** Loads a model and the user's rules once, to clean any number of texts. */
export function loadCleaner(options: CleaningOptions = {}): Promise<Cleaner> {
  return cleanerOnDisk(options, {
    atPath: (path) => openLightModel(fileSource(path)),
    named(name): never {
      throw new LexnormError(
        `Unknown model ${quote(name)}. Give a saved ranker or lookup model's file, or default. ` +
          "Training on a dataset needs the whole package, lexnorm.",
      );
    },
  });
}

/** Cleans one raw text. Outside the listed edits not a character changes. */
export async function normalise(text: string, options: CleaningOptions = {}): Promise<CleanedText> {
  return (await (await loadCleaner(options)).clean([text]))[0]!;
}

/** Cleans a text, CSV, TSV, JSON Lines or xlsx file, or several into a folder. */
export function normaliseFile(
  input: string | FileContent | readonly (string | FileContent)[],
  options: FileCleaningOptions,
): Promise<Summary> {
  return cleanOnDisk(input, options, () => loadCleaner(options));
}
