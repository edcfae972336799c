/** Tables 5 and 6: every kind of embedding, with the `<SELF>` label and without it. */
import type { DatasetTraits } from "../../data/catalogue.ts";
import type { RecipeOptions } from "../../models/recipe.ts";
import { type Cell, counterpartOf, LOOKUP_CELL, publishedFor, type Table, THREE_DATASETS } from "../table.ts";

/** The paper's best of Tables 3 and 4. */
const WINNERS = {
  twitter: { random: "normal", frozen: false, cooccurrence: "cumulative" },
  us: { random: "cauchy", frozen: true, cooccurrence: "cumulative-pca" },
  australian: { random: "normal", frozen: false, cooccurrence: "onehot" },
};

const PUBLISHED_WITH_SELF = {
  twitter: [0.8022, 0.6585, 0.7800, 0.7323, 0.8050, 0.7678],
  us: [0.8378, 0.7677, 0.7974, 0.8047, 0.8245, 0.8241],
};
const PUBLISHED_WITHOUT_SELF = {
  twitter: [0.4468, 0.2332, 0.4274, 0.3981, 0.4010, 0.3307],
  us: [0.6818, 0.4907, 0.6804, 0.7012, 0.7289, 0.6086],
};

export const ELMO_NOTE = "At cpu our ELMo has LSTMs of 256 units and reads at most 4 million tokens; " +
  "the paper's is 512 wide and trains for 50 epochs.";

const NOTES = [
  "Random and co-occurrence are the paper's winners of Tables 3 and 4.",
  "Our corpora are 251,000 tweets (the paper's: 1.6 million) and 41,000 accident narratives (228,000), " +
  "which serve MaintNorm too.",
  "At cpu the Bi-GRU has 128 units a direction (the paper's: 512), and Word2Vec and FastText are 512 wide, as there.",
  ELMO_NOTE,
  "BERT is BERT-base under one linear layer; at cpu it is stock, where the paper's trains for 5 more epochs.",
];

/** The six columns of Table 5. */
export function embeddingCells(dataset: string, traits?: DatasetTraits): Cell[] {
  const { random, frozen, cooccurrence } = WINNERS[counterpartOf(dataset, traits)];
  const gru = (embedding: string): RecipeOptions => ({ system: "word-gru", embedding });
  return [
    {
      variant: "random",
      column: "Random",
      request: { ...gru(random), settings: { "embedding.frozen": frozen } },
    },
    { variant: "cooccurrence", column: "Co-occurrence", request: gru(cooccurrence) },
    { variant: "word2vec", column: "Word2Vec", request: gru("word2vec") },
    { variant: "fasttext", column: "FastText", request: gru("fasttext") },
    { variant: "elmo", column: "ELMo", request: gru("elmo") },
    { variant: "bert", column: "BERT (stock at cpu)", request: { system: "bert-ff", embedding: "bert" } },
  ];
}

export const table5: Table = {
  name: "table5",
  title: "Table 5: the word-level model with each kind of embedding",
  metric: "paper",
  datasets: THREE_DATASETS,
  notes: NOTES,
  cells: (dataset, traits) => [
    ...embeddingCells(dataset, traits).map((cell, i) => ({
      ...cell,
      published: publishedFor(dataset, PUBLISHED_WITH_SELF)?.[i],
    })),
    LOOKUP_CELL,
  ],
};

export const table6: Table = {
  name: "table6",
  title: "Table 6: the same models with no <SELF> label",
  metric: "paper",
  datasets: THREE_DATASETS,
  notes: NOTES,
  cells: (dataset, traits) => [
    ...embeddingCells(dataset, traits).map(({ request, ...cell }, i) => ({
      ...cell,
      request: { ...request, settings: { ...request.settings, self: false } },
      published: publishedFor(dataset, PUBLISHED_WITHOUT_SELF)?.[i],
    })),
    LOOKUP_CELL,
  ],
};
