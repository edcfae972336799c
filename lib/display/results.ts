/** Scores and stored tables. Showing them needs no data and no TensorFlow. */
import { listed } from "../base/collections.ts";
import type { LabelledDocument } from "../data/document.ts";
import { type Metric, METRIC_NAMES, score, type Scores } from "../evaluation/metrics.ts";
import {
  findPreferred,
  type FoundCell,
  type FoundTable,
  type TableQuery,
} from "../experiments/find_table.ts";
import type { FindOptions } from "../experiments/store.ts";
import type { Table } from "../experiments/table.ts";
import type { Normaliser } from "../systems/normaliser.ts";
import type { Figure } from "./figure.ts";
import { barPlot } from "./plots.ts";
import { type Cell, type Column, formatNumber, type TableOptions, TableOutput } from "./table.ts";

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

const figureOf = (value: number): string =>
  formatNumber(value, Math.abs(value) < 1 && value !== 0 ? 4 : Number.isInteger(value) ? 0 : 2);

function ourCell({ value, low, high, runs, metric, measure }: FoundCell, usual: Metric): Cell {
  if (value === undefined) return { text: "not run", style: "font-style:italic" };
  const details = [
    low !== undefined && high !== undefined && `±${formatNumber((high - low) / 2, 3)}`,
    !measure && metric !== usual && METRIC_NAMES[metric],
    runs.length > 1 && `×${runs.length}`,
    runs.some(({ own }) => own) && "(your run)",
  ];
  return { text: figureOf(value), detail: details.filter(Boolean).join(" "), style: "font-weight:bold" };
}

/** The cells of each line. A cell that names no row, as the baseline doesn't, joins its dataset's first line. */
function linesOf(cells: readonly FoundCell[]): FoundCell[][] {
  return [...Map.groupBy(cells, ({ dataset }) => dataset).values()].flatMap((own) => {
    const first = own.find(({ row }) => row)?.row;
    const joins = ({ column }: FoundCell): boolean => !own.some((cell) => cell.row && cell.column === column);
    return [...Map.groupBy(own, (cell) => cell.row ?? (joins(cell) ? first : undefined)).values()];
  });
}

/** The preset and the device of the runs, and their datasets if there are two presets. */
function originOf(cells: readonly FoundCell[]): string {
  const trained = cells.filter(({ baseline }) => !baseline);
  const presets = Map.groupBy(trained.length > 0 ? trained : cells, ({ preset }) => preset);
  return [...presets].map(([preset, own]) => {
    const devices = listed(own.flatMap(({ runs }) => runs.map(({ device }) => device)));
    const datasets = presets.size > 1 ? ` for ${listed(own.map(({ dataset }) => dataset))}` : "";
    return `${preset} preset${datasets}${devices && `, on ${devices}`}`;
  }).join("; ");
}

function noteOf({ metric, dev, cells, notes = [] }: FoundTable): string {
  const hasPublished = (dataset: string): boolean =>
    cells.some((cell) => cell.dataset === dataset && cell.published !== undefined);
  return [
    `${cells.some(({ measure }) => !measure) ? `${METRIC_NAMES[metric]} on` : "On"} the ${
      dev ? "development" : "test"
    } set.`,
    `Ours: ${originOf(cells)}.`,
    cells.some(({ low }) => low !== undefined) && "± is half the width of the 95% bootstrap interval.",
    cells.some((cell) => cell.runs.length > 1) ? "×N marks a mean of N seeds." : "One seed each.",
    hasPublished("us-accidents-1k") && "The published US figures are from nine times our training data.",
    ...notes,
  ].filter(Boolean).join(" ");
}

/**
 * A table of the paper as far as it is stored, with the published figures under ours. The reader's own runs are
 * preferred, and marked; a cell with no record reads "not run". Unless the query names a preset, a dataset that is
 * wholly stored at `paper` shows those runs.
 *
 * ```ts
 * console.log(await resultsTable("table3", { datasets: ["twitter"] }));
 * ```
 */
export async function resultsTable(
  choice: string | Table,
  query: TableQuery & FindOptions = {},
): Promise<TableOutput> {
  const found = await findPreferred(choice, query), blank: Cell = { text: "" };
  const lines = linesOf(found.cells).flatMap((cells) => [
    { cells, source: "ours" },
    ...cells.some(({ published }) => published !== undefined) ? [{ cells, source: "published" }] : [],
  ]);
  const labels = (
    heading: string,
    textOf: (line: typeof lines[number], i: number) => string | false,
  ): Column => ({
    heading,
    align: "left",
    cells: lines.map((line, i) => ({ text: textOf(line, i) || "" })),
  });
  const figures = [...new Set(found.cells.map(({ column }) => column))].map((heading): Column => ({
    heading,
    align: "left",
    cells: lines.map(({ cells, source }) => {
      const cell = cells.find(({ column }) => column === heading);
      if (cell && source === "ours") return ourCell(cell, found.metric);
      return cell?.published === undefined ? blank : { text: figureOf(cell.published) };
    }),
  }));
  const names = [
    labels(
      "Dataset",
      ({ cells: [cell] }, i) => cell!.dataset !== lines[i - 1]?.cells[0]?.dataset && cell!.dataset,
    ),
    labels("", ({ cells, source }) => source === "ours" && (cells.find(({ row }) => row)?.row ?? "")),
    labels("", ({ source }) => lines.some((line) => line.source === "published") && source),
  ].filter(({ cells }) => cells.some(({ text }) => text));
  return new TableOutput([...names, ...figures], { title: found.title, note: noteOf(found) });
}

/**
 * One dataset's scores in a table as bars, ours with their intervals beside the published ones.
 *
 * ```ts
 * console.log(await resultsFigure("table5", "twitter"));
 * ```
 */
export async function resultsFigure(
  choice: string | Table,
  dataset: string,
  query: Omit<TableQuery, "datasets"> & FindOptions = {},
): Promise<Figure> {
  const { title, cells } = await findPreferred(choice, { ...query, datasets: [dataset] });
  const metric = cells[0]!.metric, shown = cells.filter((cell) => !cell.measure && cell.metric === metric);
  const hasColumns = new Set(shown.map(({ column }) => column)).size > 1;
  const bars = shown.flatMap(({ row, column, value, low, high, published }) => {
    const label = [row, hasColumns && column].filter(Boolean).join(", ");
    return [
      ...value === undefined ? [] : [{ label, group: "ours", value, low, high }],
      ...published === undefined ? [] : [{ label, group: "published", value: published }],
    ];
  });
  const x = `${METRIC_NAMES[metric]} on ${dataset}, with a 95% interval`;
  return barPlot(bars, { title: `${title}. Ours: ${originOf(cells)}`, x, groups: ["ours"] });
}
