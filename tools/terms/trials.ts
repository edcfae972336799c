/** The fields that the order of terms is learned and measured on, each as the default model reads it. */
import { Cleaner } from "../../lib/normalise/cleaner.ts";
import { defaultModel } from "../../lib/normalise/default_model/stored.ts";
import { type Survey, surveyOf } from "../../lib/normalise/terms/survey.ts";
import type { Field } from "../fields.ts";
import { forgetfulModel } from "./forgetful_model.ts";

/** A field, a cleaner that has learned from it, and the terms that it has found there. */
export interface Trial {
  field: Field;
  isForgetful: boolean;
  cleaner: Cleaner;
  survey: Survey;
}

/** Each field with the shipped model, and then with the forgetful one. */
export async function trialsOf(fields: readonly Field[]): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (const isForgetful of [false, true]) {
    const model = await (isForgetful ? forgetfulModel() : defaultModel());
    for (const field of fields) {
      const cleaner = await new Cleaner(model).learn(field.texts);
      trials.push({
        field,
        isForgetful,
        cleaner,
        survey: await surveyOf([field.texts], cleaner, () => Promise.resolve()),
      });
    }
  }
  return trials;
}
