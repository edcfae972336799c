/** The paper's model: sections 3 and 5.1. */
import { real, type ValuesOf, whole } from "../base/settings.ts";
import { recurrent } from "../nn/layers.ts";
import { trainingSettings } from "../nn/training_settings.ts";
import type { System } from "./system.ts";
import { LABEL_SETTINGS, wordTagger } from "./word_tagger.ts";

const SETTINGS = {
  hidden: whole("units in each direction of a layer", { quick: 32, cpu: 128, paper: 512 }, [1, 4096]),
  layers: whole("bidirectional layers", 2, [1, 8]),
  dropout: real("the share of numbers dropped between layers", { quick: 0.1, cpu: 0.5, paper: 0.5 }, [
    0,
    0.95,
  ]),
  ...LABEL_SETTINGS,
  ...trainingSettings({
    epochs: { quick: 12, cpu: 20, paper: 500 },
    batch: { quick: 8, cpu: 80, paper: 80 },
    rate: { quick: 1, cpu: 1, paper: 0.1 },
    schedule: { quick: "ramp", cpu: "ramp", paper: "constant" },
    clip: { quick: 0.5, cpu: 0, paper: 0 },
    patience: { quick: 0, cpu: 0, paper: 50 },
    checkEvery: { quick: 1, cpu: 1, paper: 10 },
  }),
};

/** At 80 documents a step, a small training set gets too few steps to learn its rarer labels. */
function scheduleFor(documents: number): { batch?: number; epochs?: number } {
  return documents >= 6000 ? {} : documents >= 2000 ? { batch: 40 } : { batch: 16, epochs: 30 };
}

export const wordGru: System = wordTagger<ValuesOf<typeof SETTINGS>>({
  name: "word-gru",
  version: 1,
  settings: SETTINGS,
  defaultEmbedding: "normal",
  tuned: ({ dataset, preset }) => ({
    lettersOnly: dataset.name === "twitter",
    ...preset === "cpu" && scheduleFor(dataset.trainSize),
  }),
  encoder: (parameters, inputs, { hidden, layers, dropout }) => ({
    width: 2 * hidden,
    encode: recurrent(parameters, "gru", { inputs, hidden, layers, dropout }),
  }),
});
