/** The check of an exercise that trains a model. The student hands the model in, so the check trains nothing. */
import { loadDataset } from "../../data/dataset.ts";
import type { LabelledDocument } from "../../data/document.ts";
import { score } from "../../evaluation/metrics.ts";
import { Model } from "../../models/model.ts";
import type { Config } from "../../models/recipe.ts";
import { type Exercise, isClose } from "./exercise.ts";

/** A figure may be copied from a table of three digits. */
const ROUNDING = 0.001;

export interface TrainedAnswer {
  /** The figure, by the paper's metric, that goes with the model. */
  figure: "precision" | "recall" | "f1";
  /** Whether the model is the one that the exercise asks for. */
  isAsked(config: Config): boolean;
  /** What to say if it is not. */
  howToTrain: string;
  /** The documents to score it on. */
  gold(): Promise<readonly LabelledDocument[]>;
  post?: readonly string[];
  hint: string;
}

export function trainedAnswer(
  { figure, isAsked, howToTrain, gold, post = [], hint }: TrainedAnswer,
): Exercise {
  return {
    wants: `{ model, ${figure} }: the trained model, and a number from 0 to 1`,
    hint,
    async check(answer: Record<string, unknown>): Promise<boolean | string> {
      const { model } = answer;
      if (!(model instanceof Model) || !isAsked(model.info.config)) return howToTrain;
      const documents = await gold(),
        scores = score(documents, await model.withPost(post).predict(documents));
      return isClose(answer[figure], scores.paper[figure], ROUNDING);
    },
  };
}

/** The sample's training documents after the first 150, on which the small models of two lessons are scored. */
export async function unusedDocuments(): Promise<LabelledDocument[]> {
  return (await loadDataset("sample")).train.slice(150);
}
