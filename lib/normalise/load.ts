/** Cleaning as the whole package does it: with any saved model, or a ranker trained on a dataset. */
import { existsSync } from "node:fs";
import { LexnormError, quote } from "../base/errors.ts";
import { withLock } from "../base/lock.ts";
import { fingerprint } from "../base/hash.ts";
import type { Monitor } from "../base/monitor.ts";
import { cachePath } from "../base/paths.ts";
import { DATASET_NAMES } from "../data/catalogue.ts";
import { summariseDataset } from "../data/dataset.ts";
import type { FileContent } from "../files/source.ts";
import { loadModel } from "../models/model.ts";
import { resolveRecipe } from "../models/recipe.ts";
import { trainModel } from "../models/train.ts";
import type { CleanedText, Cleaner, TextModel } from "./cleaner.ts";
import { cleanerOnDisk, cleanOnDisk } from "./files.ts";
import type { CleaningOptions, FileCleaningOptions } from "./options.ts";
import type { Summary } from "./summary.ts";

/** A model and the user's rules. */
export type CleanerOptions = CleaningOptions;

/** How to clean a file, where its texts are, and where the results go. */
export interface NormaliseFileOptions extends CleanerOptions, FileCleaningOptions {}

function datasetNamed(name: string): string {
  if (DATASET_NAMES.some((known) => known === name.toLowerCase())) return name.toLowerCase();
  const known = ["default", ...DATASET_NAMES].join(", ");
  throw new LexnormError(`Unknown model ${quote(name)}. Give a saved model's file, or one of: ${known}.`);
}

async function cachedRanker(dataset: string, monitor: Monitor): Promise<TextModel> {
  const { config, versions, checksums } = await resolveRecipe(await summariseDataset(dataset), {
    system: "ranker",
  });
  const path = cachePath("models", `${dataset}-${fingerprint([config, versions, checksums])}.model`);
  return await withLock(`${path}.lock`, async () => {
    if (existsSync(path)) return await loadModel(path, { monitor });
    await monitor.notice?.(
      `Training the ranker on ${dataset}. This happens once; the model is kept as ${path}.`,
    );
    const model = await trainModel(dataset, { system: "ranker", monitor });
    await model.save(path);
    return model;
  });
}

/**
 * Loads a model and the user's rules once, to clean any number of texts.
 *
 * ```ts
 * const cleaner = await loadCleaner({ dictionary: [["scrbr", "scrubber"]] });
 * console.assert((await cleaner.clean(["scrbr blocked"]))[0]?.text === "scrubber blocked");
 * ```
 */
export async function loadCleaner(options: CleanerOptions = {}): Promise<Cleaner> {
  const { monitor = {} } = options;
  return await cleanerOnDisk(options, {
    atPath: (path) => loadModel(path, { monitor }),
    named: (name) => cachedRanker(datasetNamed(name), monitor),
  });
}

/**
 * Cleans one raw text. Outside the listed edits not a character changes.
 *
 * ```ts
 * const { text } = await normalise("Ee hurt his sholder.");
 * console.assert(text === "Employee hurt his shoulder.");
 * ```
 */
export async function normalise(text: string, options: CleanerOptions = {}): Promise<CleanedText> {
  return (await (await loadCleaner(options)).clean([text]))[0]!;
}

/**
 * Cleans a text, CSV, TSV, JSON Lines or xlsx file, or several into a folder, after learning from it. A table gains a
 * column, `NAME_normalised`, and is otherwise unchanged. Bad input leaves no output, unless neither the input nor the
 * output is a path.
 *
 * ```ts
 * const summary = await normaliseFile("reports.csv", { column: "narrative", out: "clean.csv" });
 * console.log(summary.commonestEdits);
 * ```
 */
export function normaliseFile(
  input: string | FileContent | readonly (string | FileContent)[],
  options: NormaliseFileOptions,
): Promise<Summary> {
  return cleanOnDisk(input, options, () => loadCleaner(options));
}
