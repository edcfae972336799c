import type { RecipeOptions } from "../../models/recipe.ts";
import { counterpartOf, LOOKUP_CELL, publishedFor, type Table, THREE_DATASETS } from "../table.ts";

const STAGES = [
  { stage: "model", suffix: "", column: "Model only" },
  { stage: "dictionary", suffix: "-dictionary", column: "+ Dictionary" },
  { stage: "dictionary,flagger", suffix: "-flagger", column: "+ Dictionary and flagger" },
] as const;

const PUBLISHED = {
  twitter: { char: [0.7848, 0.7852, 0.8102], word: [0.8050, 0.8252, 0.8238] },
  us: { char: [0.7804, 0.7827, 0.7911], word: [0.8378, 0.8562, 0.8161] },
};

/** The word-level model that the paper found best: frozen Cauchy vectors on US Accidents, and otherwise ELMo. */
function bestWordModel(counterpart: string): RecipeOptions {
  return counterpart === "us"
    ? { system: "word-gru", embedding: "cauchy", settings: { "embedding.frozen": true } }
    : { system: "word-gru", embedding: "elmo" };
}

export const table7: Table = {
  name: "table7",
  title: "Table 7: characters against words, alone and with post-processing",
  metric: "paper",
  datasets: THREE_DATASETS,
  notes: [
    "The word model reads the paper's best embedding: frozen Cauchy vectors on US Accidents, and otherwise ELMo.",
    "At the cpu preset both models have 128 units a direction, where the paper has 512.",
  ],
  cells: (dataset, traits) => [
    ...(["char", "word"] as const).flatMap((row) =>
      STAGES.map(({ stage, suffix, column }, i) => ({
        variant: row + suffix,
        row,
        column,
        request: {
          ...row === "char" ? { system: "char-gru" } : bestWordModel(counterpartOf(dataset, traits)),
          flagger: true,
        },
        stage,
        published: publishedFor(dataset, PUBLISHED)?.[row][i],
      }))
    ),
    LOOKUP_CELL,
  ],
};
