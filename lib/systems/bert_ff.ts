/** The paper's classifier for BERT (section 5.3): one linear layer and a softmax over each token's frozen vector. */
import type { ValuesOf } from "../base/settings.ts";
import { trainingSettings } from "../nn/training_settings.ts";
import type { System } from "./system.ts";
import { LABEL_SETTINGS, wordTagger } from "./word_tagger.ts";

const SETTINGS = {
  ...LABEL_SETTINGS,
  ...trainingSettings({
    epochs: { quick: 10, cpu: 20, paper: 500 },
    batch: { quick: 8, cpu: 80, paper: 80 },
    rate: { quick: 1, cpu: 1, paper: 0.1 },
    schedule: { quick: "ramp", cpu: "ramp", paper: "constant" },
    patience: { quick: 0, cpu: 0, paper: 50 },
    checkEvery: { quick: 1, cpu: 1, paper: 10 },
  }),
};

export const bertFf: System = wordTagger<ValuesOf<typeof SETTINGS>>({
  name: "bert-ff",
  version: 1,
  settings: SETTINGS,
  defaultEmbedding: "bert",
  tuned: ({ dataset }) => ({ lettersOnly: dataset.name === "twitter" }),
  encoder: (_parameters, width) => ({ width, encode: (rows) => rows }),
});
