import { LOOKUP_CELL, publishedFor, type Table, THREE_DATASETS } from "../table.ts";

const WEIGHTINGS = { onehot: "One-hot", cumulative: "Cumulative", tfidf: "TF-IDF" };
const PUBLISHED = {
  twitter: { "no PCA": [0.6557, 0.6585, 0.6381], "after PCA": [0.6487, 0.6466, 0.6308] },
  us: { "no PCA": [0.7350, 0.7613, 0.7474], "after PCA": [0.7590, 0.7677, 0.7495] },
};

export const table4: Table = {
  name: "table4",
  title: "Table 4: the word-level Bi-GRU with co-occurrence vectors",
  metric: "paper",
  datasets: THREE_DATASETS,
  notes: [
    "As in the paper, the matrix is over the labelled training documents, and PCA keeps 512 components.",
    "At cpu the GRU has 128 units a direction to the paper's 512, and every vector is scaled to one length.",
  ],
  cells: (dataset) => [
    ...(["no PCA", "after PCA"] as const).flatMap((row) =>
      Object.entries(WEIGHTINGS).map(([weighting, column], i) => {
        const embedding = row === "no PCA" ? weighting : `${weighting}-pca`;
        const published = publishedFor(dataset, PUBLISHED)?.[row][i];
        return { variant: embedding, row, column, request: { system: "word-gru", embedding }, published };
      })
    ),
    LOOKUP_CELL,
  ],
};
