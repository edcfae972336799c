import { type Cell, counterpartOf, LOOKUP_CELL, type Table } from "../table.ts";
import { embeddingCells } from "./table5.ts";

const CHANGES = [
  { of: "elmo", variant: "elmo-layer0", column: "ELMo, layer 0", settings: { "embedding.layer": "0" } },
  {
    of: "cooccurrence",
    variant: "cooccurrence-unscaled",
    column: "Co-occurrence, unscaled",
    settings: { "embedding.length": 0 },
  },
];

/** The `cpu` preset keeps its last epoch. This one has the development and test score of every epoch in its curve. */
const STOPPING: Cell = {
  variant: "stopping",
  column: "Normal, best development epoch",
  request: { system: "word-gru", embedding: "normal", settings: { patience: 20 } },
};

export const controls: Table = {
  name: "controls",
  title: "Controls: cells of Table 5, each with one setting changed",
  metric: "paper",
  datasets: ["twitter", "us-accidents-1k"],
  notes: ["Layer 0 ignores context. It and the unscaled vectors are what the authors' code uses."],
  cells: (dataset, traits) => [
    ...CHANGES.flatMap(({ of, settings, ...changed }) => {
      const cell = embeddingCells(dataset, traits).find(({ variant }) => variant === of)!;
      return [cell, { ...changed, request: { ...cell.request, settings } }];
    }),
    ...counterpartOf(dataset, traits) === "twitter" ? [STOPPING] : [],
    LOOKUP_CELL,
  ],
};
