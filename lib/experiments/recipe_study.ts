/** The stored result of `tools/recipe/study.ts`: our recipe and the authors', a difference at a time. */
import Papa from "papaparse";
import { MEGABYTE, readText } from "../base/files.ts";
import { resultsPath } from "../base/paths.ts";
import type { Interval } from "../evaluation/bootstrap.ts";

export const RECIPE_FILE = "tables/recipe.csv";

/** One recipe, trained once on Twitter. Its interval is that of `difference`. */
export interface RecipeStep extends Interval {
  /** How it differs from the step before. */
  step: string;
  /** F1 by the paper's metric, on the development split. */
  f1: number;
  /** Its F1 less that of the first step. */
  difference: number;
  /** Units in a direction. */
  hidden: number;
  /** Numbers in a word's vector. */
  width: number;
  /** Passes over the training set. */
  epochs: number;
}

/**
 * The steps from our `paper` recipe to that of the authors' released code, at a small width.
 *
 * ```ts
 * console.log((await storedRecipeStudy()).map(({ step, f1 }) => [step, f1]));
 * ```
 */
export async function storedRecipeStudy(): Promise<RecipeStep[]> {
  const text = await readText(resultsPath(RECIPE_FILE), MEGABYTE);
  return Papa.parse<RecipeStep>(text, { header: true, skipEmptyLines: true, dynamicTyping: true }).data;
}
