/** What the checks share that take a student's own trained models, so that checking trains nothing. */
import { LexnormError } from "../../base/errors.ts";
import { loadDataset } from "../../data/dataset.ts";
import { score } from "../../evaluation/metrics.ts";
import { Model } from "../../models/model.ts";
import { isSameSet } from "./exercise.ts";

/** Each model's F1 (paper) on the sample's test set. */
export async function scoresOf(models: readonly Model[]): Promise<number[]> {
  const { test } = await loadDataset("sample"), scores = [];
  for (const model of models) scores.push(score(test, await model.predict(test)).paper.f1);
  return scores;
}

/** The models of a list, in which any may still be a promise. */
export async function modelsIn(answer: unknown): Promise<Model[]> {
  const models: unknown[] = Array.isArray(answer) ? await Promise.all(answer) : [answer];
  if (Array.isArray(answer) && models.every((model) => model instanceof Model)) return models;
  throw new LexnormError("it is not a list of trained models");
}

/** Whether the models have just these values of a setting, and are in order from the worst to the best. */
export async function areRanked(
  answer: unknown,
  setting: string,
  values: readonly number[],
): Promise<boolean | string> {
  const models = await modelsIn(answer), found = models.map(({ info }) => info.config.settings[setting]);
  if (!isSameSet(found, values)) return `Your models have ${setting} = ${found.join(", ")}.`;
  return (await scoresOf(models)).every((f1, i, all) => i === 0 || all[i - 1]! <= f1);
}
