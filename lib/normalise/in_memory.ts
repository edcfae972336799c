/** Cleaning with no file system: files come as bytes, and results go to streams. This runs anywhere. */
import { LexnormError, quote } from "../base/errors.ts";
import { type Pair, pairsIn, termsIn } from "../files/list_formats.ts";
import { type FileContent, isFileContent, listOf, sourceOf } from "../files/source.ts";
import { openLightModel } from "../models/light_model.ts";
import { checkOneStream, cleanFiles, intoOneStream } from "./clean_file.ts";
import { type CleanedText, Cleaner, type TextModel } from "./cleaner.ts";
import { defaultModel } from "./default_model/stored.ts";
import { mergeDictionaries } from "./dictionary.ts";
import { type CleaningOptions, dictionariesOf, type FileCleaningOptions } from "./options.ts";
import { intoStream } from "./streams.ts";
import type { Summary } from "./summary.ts";

/** Refuses a path, since there may be no disk. */
function notPath<T>(value: T | string, instead = "the file's content, as a Uint8Array or a File"): T {
  if (typeof value !== "string") return value;
  throw new LexnormError(`There is no file system here to find ${quote(value)} in. Give ${instead}.`);
}

/** Whether the option `model` asks for the default model. */
export function isDefault(model: CleaningOptions["model"]): model is undefined {
  return model === undefined || typeof model === "string" && model.toLowerCase() === "default";
}

/** A cleaner with the options' rules. They are read first, so that a fault in them is found before a model trains. */
export async function cleanerWith(
  options: CleaningOptions,
  loadModel: () => Promise<TextModel>,
): Promise<Cleaner> {
  const dictionaries: (readonly Pair[])[] = [], terms: string[][] = [];
  for (const given of dictionariesOf(options.dictionary).map((given) => notPath(given))) {
    dictionaries.push(isFileContent(given) ? await pairsIn(sourceOf(given, "the dictionary")) : given);
  }
  const protect = notPath(options.protect);
  for (const given of isFileContent(protect) ? [protect] : protect ?? []) {
    terms.push(isFileContent(given) ? await termsIn(sourceOf(given, "the protected terms")) : [given]);
  }
  const rules = {
    dictionary: dictionaries.length > 1 ? mergeDictionaries(dictionaries) : dictionaries[0],
    protect: protect && terms.flat(),
    minConfidence: options.minConfidence,
    keepCase: options.keepCase,
  };
  return new Cleaner(await loadModel(), rules);
}

/** The model that the option `model` gives, if that is not by a path. */
export async function modelInMemory(choice: CleaningOptions["model"]): Promise<TextModel> {
  if (isDefault(choice)) return await defaultModel();
  const model = notPath(choice);
  return isFileContent(model) ? await openLightModel(model) : model;
}

/** Loads a model and the user's rules once, to clean any number of texts. */
export function loadCleaner(options: CleaningOptions = {}): Promise<Cleaner> {
  return cleanerWith(options, () => modelInMemory(options.model));
}

/** Cleans one raw text. Outside the listed edits not a character changes. */
export async function normalise(text: string, options: CleaningOptions = {}): Promise<CleanedText> {
  return (await (await loadCleaner(options)).clean([text]))[0]!;
}

/**
 * Cleans a text, CSV, TSV, JSON Lines or xlsx file. A table gains a column, `NAME_normalised`, and is otherwise
 * unchanged. A fault late in the input leaves the earlier lines written.
 */
export async function normaliseFile(
  input: string | FileContent | readonly (string | FileContent)[],
  options: FileCleaningOptions,
): Promise<Summary> {
  const sources = listOf(input).map((file) => sourceOf(notPath(file), "the input"));
  const out = notPath(options.out, "a WritableStream"), edits = notPath(options.edits, "a WritableStream");
  checkOneStream(sources, options);
  const load = (): Promise<Cleaner> => loadCleaner(options);
  return await intoStream(
    out,
    (write) =>
      intoStream(
        edits,
        (writeEdits) => cleanFiles(sources, options, { load, output: intoOneStream(write), writeEdits }),
      ),
  );
}
