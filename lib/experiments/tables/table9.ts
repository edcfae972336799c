import { type Cell, LOOKUP_CELL, type Table } from "../table.ts";

/** The paper's best on Twitter: the Bi-GRU over ELMo, with the dictionary. It is the run of Table 7. */
const WORD_MODEL = {
  request: { system: "word-gru", embedding: "elmo", flagger: true },
  stage: "dictionary",
} as const;

const ROWS: readonly Omit<Cell, "column">[] = [
  { variant: "jin", row: "Random forest (Jin)", request: { system: "jin" }, published: 0.8421 },
  {
    variant: "jin-no-tags",
    row: "Random forest, with no parts of speech",
    request: { system: "jin", settings: { partsOfSpeech: false } },
    published: 0.8292,
  },
  {
    variant: "ihs",
    row: "Lexicon, CRF and did-you-mean (IHS_RD)",
    request: { system: "ihs" },
    published: 0.8272,
  },
  { variant: "word-gru", row: "Word-level GRU", ...WORD_MODEL },
  {
    variant: "word-gru-paper-metric",
    row: "Word-level GRU, by F1 (paper)",
    ...WORD_MODEL,
    metric: "paper",
    published: 0.8252,
  },
  {
    variant: "contextual-lstm",
    row: "Deep Contextual LSTM",
    request: { system: "contextual-lstm" },
    published: 0.8175,
  },
  { variant: "deep-encoding", row: "Deep Encoding", request: { system: "deep-encoding" }, published: 0.8149 },
  { ...LOOKUP_CELL, row: "Lookup" },
];

export const table9: Table = {
  name: "table9",
  title: "Table 9: the paper's model beside the shared task's best systems",
  metric: "wnut",
  datasets: ["twitter"],
  notes: [
    "The paper scores its own model by F1 (paper), in which deletions count, and quotes the others by F1 (wnut). Its model is shown both ways.",
  ],
  cells: (dataset) =>
    ROWS.map((cell) => ({
      ...cell,
      column: "F1",
      published: dataset === "twitter" ? cell.published : undefined,
    })),
};
