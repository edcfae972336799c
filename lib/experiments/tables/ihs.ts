/** The two tables of the IHS_RD paper (Supranovich and Patsepnia 2015). */
import type { PrecisionRecall } from "../../evaluation/metrics.ts";
import { type Cell, LOOKUP_CELL, type Table } from "../table.ts";

type Figures = readonly [precision: number, recall: number, f1: number];

const MEASURES = [["precision", "Precision"], ["recall", "Recall"], ["f1", "F1"]] as const;
const SUBMITTED: Figures = [0.8469, 0.8083, 0.8272];
const FEATURE_ROWS = [
  ["tokens", "Token, context, alphanumeric", [0.991, 0.57, 0.7237], [0.8782, 0.6013, 0.7139]],
  ["dictionaries", "With the dictionaries", [0.907, 0.824, 0.8635], [0.8376, 0.8133, 0.8253]],
  ["all", "All features", [0.915, 0.817, 0.8632], SUBMITTED],
] as const;

const NOTES = [
  "Our lexicon lacks the authors' list of abbreviations, and our did-you-mean learns from the dataset and its unlabelled text, not from patents.",
];

/** Precision, recall and F1 of one run: of its normalisations or, with `crf`, of its CRF's tags. */
function scoreCells(
  dataset: string,
  { variant, row, request }: Pick<Cell, "variant" | "row" | "request">,
  published: Figures,
  crf = false,
): Cell[] {
  return MEASURES.map(([key, column], i) => ({
    variant: [variant, crf && "crf", key !== "f1" && key].filter(Boolean).join("-"),
    row,
    column: crf ? `CRF ${key === "f1" ? column : key}` : column,
    request,
    published: dataset === "twitter" ? published[i] : undefined,
    ...(crf || key !== "f1") &&
      {
        measure: ({ artefacts, scores }) => (crf ? artefacts.crf as PrecisionRecall : scores.model.wnut)[key],
      },
  }));
}

const BASELINE: Cell = { ...LOOKUP_CELL, row: "Lookup", column: "F1" };

export const ihsTable1: Table = {
  name: "ihs-table1",
  title: "IHS_RD's Table 1: the CRF's features, scored on its tags and on the final text",
  metric: "wnut",
  datasets: ["twitter"],
  notes: NOTES,
  cells: (dataset) => [
    ...FEATURE_ROWS.flatMap(([features, row, crf, final]) => {
      const run = { variant: features, row, request: { system: "ihs", settings: { features } } };
      return [...scoreCells(dataset, run, crf, true), ...scoreCells(dataset, run, final)];
    }),
    BASELINE,
  ],
};

export const ihsTable2: Table = {
  name: "ihs-table2",
  title: "IHS_RD's Table 2: with and without did-you-mean",
  metric: "wnut",
  datasets: ["twitter"],
  notes: NOTES,
  cells: (dataset) => [
    ...scoreCells(
      dataset,
      { variant: "with", row: "With did-you-mean", request: { system: "ihs" } },
      SUBMITTED,
    ),
    ...scoreCells(
      dataset,
      { variant: "without", row: "Without", request: { system: "ihs", settings: { didYouMean: false } } },
      [0.8765, 0.7949, 0.8337],
    ),
    BASELINE,
  ],
};
