import type { Settings } from "../../base/settings.ts";
import type { Metric } from "../../evaluation/metrics.ts";
import { type Cell, LOOKUP_CELL, type Table } from "../table.ts";

/** Each dataset's usual metric, and the best figure published in it. */
const BEST = new Map<string, { metric: Metric; published?: number }>([
  ["twitter", { metric: "wnut", published: 0.8658 }],
  ["us-accidents-1k", { metric: "paper", published: 0.8562 }],
  ["maintnorm", { metric: "err", published: 0.958 }],
  ["multilexnorm-en", { metric: "err", published: 0.756 }],
  ["multilexnorm-de", { metric: "err" }],
]);

function cell(variant: string, column: string, settings: Settings = {}): Cell {
  return { variant, column, request: { system: "ranker", settings } };
}

export const rankerTable: Table = {
  name: "ranker",
  title: "The ranker beside the best published systems",
  metric: "paper",
  datasets: [...BEST.keys()],
  notes: [
    "Twitter is scored by F1 (wnut), US Accidents by F1 (paper), and the others by error reduction rate.",
    "Published: MoNoise, and Jin with the task's word list, on Twitter; the paper, from nine times the data, on " +
    "US Accidents; ByT5 on MaintNorm and MultiLexNorm.",
    "German is scored on its development set, and has no corpus, word list or lexicon.",
  ],
  cells(dataset) {
    const { metric, published } = BEST.get(dataset) ?? {};
    const wordList = cell("word-list", "Word list only", { corpus: false, lexicon: false });
    return [
      { ...cell("ranker", "Ranker"), published },
      ...dataset === "twitter" ? [{ ...wordList, published: 0.8421 }] : [],
      cell("training-only", "Training set only", { corpus: false, words: false, lexicon: false }),
      LOOKUP_CELL,
    ].map((each) => ({ ...each, metric }));
  },
};

const SOURCES = ["edits", "sound", "repeats", "splits", "merges", "completions", "patterns"];
const FAMILIES = ["counts", "similarity", "vocabulary", "context"];

export const rankerAblation: Table = {
  name: "ranker-ablation",
  title: "The ranker, less one part at a time",
  metric: "paper",
  datasets: ["twitter", "us-accidents-1k"],
  cells: (dataset) =>
    [
      cell("ranker", "Everything"),
      ...SOURCES.map((name) => cell(`no-${name}`, `No candidates by ${name}`, { without: name })),
      cell("no-search", "None of those seven", { without: SOURCES.join(",") }),
      ...FAMILIES.map((name) => cell(`no-${name}`, `No features of ${name}`, { without: name })),
      cell("no-corpus", "No corpus", { corpus: false }),
      cell("no-words", "No word list", { words: false }),
      ...dataset === "us-accidents-1k" ? [] : [
        cell("no-lexicon", "No lexicons or slang", { lexicon: false }),
        cell("no-slang", "No slang", { slang: false }),
      ],
      cell("no-network", "No network", { network: false }),
      LOOKUP_CELL,
    ].map((each) => ({ ...each, row: each.column, column: "F1" })),
};
