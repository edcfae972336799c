import type { ErrorCounts } from "../../evaluation/error_counts.ts";
import type { RecipeOptions } from "../../models/recipe.ts";
import type { Table } from "../table.ts";
import { ELMO_NOTE } from "./table5.ts";

const MODELS: [variant: string, column: string, request: RecipeOptions][] = [
  ["elmo", "ELMo", { system: "word-gru", embedding: "elmo" }],
  ["cauchy", "Cauchy", { system: "word-gru", embedding: "cauchy", settings: { "embedding.frozen": true } }],
  ["lookup", "Lookup", { system: "lookup" }],
];

/** The published counts of measurements are from the text of section 6.1.5. */
const COUNTS = [
  { count: "seen", name: "total", row: "total errors", published: [201, 222] },
  { count: "changed", name: "normalisation", row: "normalisation errors", published: [80, 40] },
  { count: "measurements", name: "measurements", row: "of which measurements", published: [29, 0] },
] as const;

export const table8: Table = {
  name: "table8",
  title: "Table 8: the errors of the ELMo and Cauchy models",
  metric: "paper",
  datasets: ["us-accidents-1k"],
  notes: [
    "Only tokens that occur in the training set are counted. A normalisation error changes its token wrongly.",
    "Our ELMo learns from 41,000 accident narratives (the paper's: 228,000).",
    ELMO_NOTE,
  ],
  cells: (dataset) =>
    COUNTS.flatMap(({ count, name, row, published }) =>
      MODELS.map(([variant, column, request], i) => ({
        variant: `${variant}-${name}`,
        row,
        column,
        request,
        baseline: request.system === "lookup",
        measure: ({ artefacts }) => (artefacts.errors as ErrorCounts)[count],
        published: dataset.startsWith("us-accidents") ? published[i] : undefined,
      }))
    ),
};
