/** Scores and stored tables. Showing them needs no data and no TensorFlow. */
import type { LabelledDocument } from "../data/document.ts";
import { METRIC_NAMES, score, type Scores } from "../evaluation/metrics.ts";
import type { Normaliser } from "../systems/normaliser.ts";
import { type Column, formatNumber, type TableOptions, TableOutput } from "./table.ts";

export { resultsFigure } from "./results_figure.ts";
export { resultsTable } from "./results_table.ts";

/**
 * A row of the three metrics for each name. Precision and recall are the paper's.
 *
 * ```ts
 * console.log(scoreTable((await storedRun({ dataset: "twitter" })).scores));
 * ```
 */
export function scoreTable(
  scores: Readonly<Record<string, Scores>>,
  options: TableOptions = {},
): TableOutput {
  const column = (heading: string, read: (scores: Scores) => number): Column => ({
    heading,
    align: "right",
    cells: Object.values(scores).map((each) => ({ text: formatNumber(read(each), options.digits ?? 3) })),
  });
  return new TableOutput([
    { heading: "", align: "left", cells: Object.keys(scores).map((text) => ({ text })) },
    column("precision", ({ paper }) => paper.precision),
    column("recall", ({ paper }) => paper.recall),
    column(METRIC_NAMES.paper, ({ paper }) => paper.f1),
    column(METRIC_NAMES.wnut, ({ wnut }) => wnut.f1),
    column(METRIC_NAMES.err, ({ err }) => err),
  ], options);
}

/**
 * Scores each normaliser on the same documents.
 *
 * ```ts
 * const sample = await loadDataset("sample");
 * console.log(await compareOn(sample.test, { lookup: await trainSystem("lookup", sample) }));
 * ```
 */
export async function compareOn(
  gold: readonly LabelledDocument[],
  normalisers: Readonly<Record<string, Normaliser>>,
  options: TableOptions = {},
): Promise<TableOutput> {
  const scores: Record<string, Scores> = {};
  for (const [name, normaliser] of Object.entries(normalisers)) {
    scores[name] = score(gold, await normaliser.predict(gold), normaliser.convention);
  }
  return scoreTable(scores, options);
}
