/** Tables that describe the datasets. They read stored counts, so they need no download. */
import { sum } from "../base/collections.ts";
import { oneOf } from "../base/errors.ts";
import { type Category, countCategories, PUBLISHED_CATEGORIES } from "../data/categories.ts";
import { CATALOGUE } from "../data/catalogue.ts";
import type { Dataset } from "../data/dataset.ts";
import { commonestChanges, statisticsOf } from "../data/statistics.ts";
import stored from "./dataset_counts.json" with { type: "json" };
import { table, type TableOutput } from "../display/table.ts";
import { maskSlurs } from "../display/text.ts";

/** The stored counts of one dataset, which need no download. */
export type DatasetCounts = typeof stored["sample"];
export const COUNTED_DATASETS = Object.keys(stored) as (keyof typeof stored)[];

/** What `tools/count_datasets.ts` stores of each dataset: numbers and a few single words. */
export function countDataset({ train, test, case: letterCase }: Dataset): DatasetCounts {
  const count = (documents: Dataset["train"]): DatasetCounts["train"] => {
    const { documents: size, tokens, changes } = statisticsOf(documents, letterCase);
    return { documents: size, tokens, changes, ...countCategories(documents, letterCase) };
  };
  const commonest = commonestChanges(train).map(({ token, label, count }) => ({
    token: maskSlurs(token),
    label: maskSlurs(label),
    count,
  }));
  return { train: count(train), test: count(test), commonest };
}

/** A dataset's size, the categories of its tokens and its ten commonest changes, with no download. */
export function datasetCounts(name: string): DatasetCounts {
  return stored[oneOf("counted dataset", name, COUNTED_DATASETS)];
}

/** The sample and the three datasets of the stored tables, with their sizes. */
export function datasetsTable(): TableOutput {
  const rows = COUNTED_DATASETS.map((name) => {
    const { train, test } = stored[name];
    return {
      "dataset": name,
      "what it is": CATALOGUE[name].about,
      "training documents": train.documents,
      "test documents": test.documents,
      "tokens": train.tokens + test.tokens,
      "% changed": 100 * (train.changes + test.changes) / (train.tokens + test.tokens),
    };
  });
  return table(rows, { digits: 1 });
}

/**
 * The paper's Table 1 (`correct`) or Table 2 (`erroneous`) for US Accidents, our counts beside its own.
 *
 * ```ts
 * console.log(categoryTable("erroneous")); // Table 2
 * ```
 */
export function categoryTable(kind: "correct" | "erroneous"): TableOutput {
  const { train, test } = stored["us-accidents-1k"], side = oneOf("table", kind, ["correct", "erroneous"]);
  const counts = (split: typeof train, names: Category[]): number =>
    sum(names.map((name) => ({ ...split.correct, ...split.erroneous })[name]));
  const row = (label: string, names: Category[]): object => {
    const published = (split: "train" | "test"): number =>
      sum(names.map((name) => PUBLISHED_CATEGORIES[name][split]));
    return {
      "token type": label,
      "test, ours": counts(test, names),
      "test, published": published("test"),
      "difference": counts(test, names) - published("test"),
      "train (1,000 reports), ours": counts(train, names),
      "train (9,000 reports), published": published("train"),
    };
  };
  const names = Object.keys(test[side]) as Category[];
  return table([...names.map((name) => row(name, [name])), row("Total", names)], {
    title: `Table ${side === "correct" ? 1 : 2}: the ${side} tokens of US Accidents`,
    note:
      "The test set is the paper's. The rules that sort its tokens are ours, as the authors' script was not released.",
  });
}
