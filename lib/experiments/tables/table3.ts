import { LOOKUP_CELL, publishedFor, type Table, THREE_DATASETS } from "../table.ts";

const DISTRIBUTIONS = { uniform: "Uniform", normal: "Normal", cauchy: "Cauchy" };
const PUBLISHED = {
  twitter: { learned: [0.7946, 0.8022, 0.7896], frozen: [0.7946, 0.8000, 0.7862] },
  us: { learned: [0.8312, 0.8316, 0.8368], frozen: [0.8300, 0.8321, 0.8378] },
};

export const table3: Table = {
  name: "table3",
  title: "Table 3: the word-level Bi-GRU with random vectors",
  metric: "paper",
  datasets: THREE_DATASETS,
  cells: (dataset) => [
    ...(["learned", "frozen"] as const).flatMap((row) =>
      Object.entries(DISTRIBUTIONS).map(([embedding, column], i) => ({
        variant: `${embedding}-${row}`,
        row,
        column,
        request: { system: "word-gru", embedding, settings: { "embedding.frozen": row === "frozen" } },
        published: publishedFor(dataset, PUBLISHED)?.[row][i],
      }))
    ),
    LOOKUP_CELL,
  ],
};
