import { existsSync } from "node:fs";
import { LexnormError, quote } from "../base/errors.ts";
import { withLock } from "../base/lock.ts";
import { fingerprint } from "../base/hash.ts";
import type { Monitor } from "../base/monitor.ts";
import { cachePath } from "../base/paths.ts";
import { DATASET_NAMES } from "../data/catalogue.ts";
import { summariseDataset } from "../data/dataset.ts";
import { type Pair, readPairs, readTerms } from "../files/lists.ts";
import { loadModel } from "../models/model.ts";
import { resolveRecipe } from "../models/recipe.ts";
import { trainModel } from "../models/train.ts";
import { type CleanedText, Cleaner, type TextModel } from "./cleaner.ts";
import { DefaultModel } from "./default_model/model.ts";

export interface CleanerOptions {
  /**
   * A trained model, the path of a saved one, or the name of a dataset, on which the ranker is trained once and
   * cached. The default is made for accident reports, and needs no download.
   */
  model?: string | TextModel;
  /** Replacements that win over the model, or a CSV file of them. They are found in any case, and may span words. */
  dictionary?: string | readonly Pair[];
  /** Case-sensitive terms that nothing changes, or a file with one on each line. */
  protect?: string | readonly string[];
  /** The model's edits that are less sure than this are held back. */
  minConfidence?: number;
  monitor?: Monitor;
}

let defaultModel: Promise<TextModel> | undefined;

async function modelFor(choice: string, monitor: Monitor): Promise<TextModel> {
  const name = choice.toLowerCase();
  if (name === "default") return await (defaultModel ??= DefaultModel.load());
  const isFile = existsSync(choice) && Deno.statSync(choice).isFile;
  if (isFile || /[./]/.test(choice)) return await loadModel(choice, { monitor });
  if (DATASET_NAMES.some((known) => known === name)) return await cachedRanker(name, monitor);
  throw new LexnormError(
    `Unknown model ${quote(choice)}. Give a saved model's file, or one of: default, ${
      DATASET_NAMES.join(", ")
    }.`,
  );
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

/** The paths that the options may name. */
export function filesOf({ model, dictionary, protect }: CleanerOptions): string[] {
  return [model, dictionary, protect].filter((value) => typeof value === "string");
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
  const { model = "default", dictionary, protect, minConfidence, monitor = {} } = options;
  const rules = {
    dictionary: typeof dictionary === "string" ? await readPairs(dictionary) : dictionary,
    protect: typeof protect === "string" ? await readTerms(protect) : protect,
    minConfidence,
  };
  return new Cleaner(typeof model === "string" ? await modelFor(model, monitor) : model, rules);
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
