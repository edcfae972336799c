/** A sweep as a notebook calls it: with progress and Stop, and a figure at the end. */
import type { SettingValue } from "../base/settings.ts";
import type { DatasetChoice } from "../data/dataset.ts";
import type { Figure } from "../display/figure.ts";
import { live } from "../display/live.ts";
import { Output } from "../display/output.ts";
import { barPlot, linePlot } from "../display/plots.ts";
import { table, type TableOutput } from "../display/table.ts";
import { type Metric, METRIC_NAMES } from "../evaluation/metrics.ts";
import { ownCount, ownNote } from "../experiments/origin.ts";
import type { FoundRun } from "../experiments/store.ts";
import { runSweep, type SweepOptions, type SweptPoint } from "../experiments/sweep/run_sweep.ts";
import { listed } from "../base/collections.ts";
import { notebookPreset } from "./course.ts";

/**
 * A point of a sweep: each key of the grid, then the mean `score` with its interval from `low` to `high`, the number
 * of `seeds`, and how many of those runs are `yours`. One that failed has `failure` in their place.
 */
export type SweepRow = Record<string, SettingValue>;

function rowOf({ values, value, low, high, runs, failure }: SweptPoint): SweepRow {
  if (failure !== undefined) return { ...values, failure };
  return { ...values, score: value!, low: low!, high: high!, seeds: runs.length, yours: ownCount(runs) };
}

function named({ values }: SweptPoint, keys: readonly string[]): string {
  return keys.map((key) => typeof values[key] === "string" ? values[key] : `${key} ${values[key]}`).join(
    ", ",
  );
}

/** Lines along the first key whose values are numbers, or else bars. */
function figureOf(all: readonly SweptPoint[], title: string, measure: string): Figure {
  const points = all.filter(({ runs }) => runs.length > 0), every = Object.keys(all[0]!.values);
  const valuesOf = (key: string): SettingValue[] => [...new Set(points.map(({ values }) => values[key]!))];
  const keys = every.filter((key) => new Set(all.map(({ values }) => values[key])).size > 1);
  const along = keys.find((key) =>
    valuesOf(key).length > 1 && valuesOf(key).every((value) => typeof value === "number")
  );
  if (along === undefined) {
    const bars = points.map((point) => ({
      label: named(point, keys.length > 0 ? keys : every),
      value: point.value!,
      low: point.low,
      high: point.high,
    }));
    return barPlot(bars, { title, x: measure });
  }
  const ticks = valuesOf(along).map(Number), others = keys.filter((key) => key !== along);
  const drawn = points.map((point) => ({
    x: Number(point.values[along]),
    y: point.value!,
    low: point.low,
    high: point.high,
    group: named(point, others),
  }));
  const isWide = Math.min(...ticks) > 0 && Math.max(...ticks) >= 8 * Math.min(...ticks);
  const groups = [...new Set(drawn.map(({ group }) => group))];
  return linePlot(drawn.sort((a, b) => a.x - b.x), {
    title,
    x: along,
    y: measure,
    groups,
    ticks,
    log: isWide ? "x" : undefined,
  });
}

/** What a sweep found. As a cell's value it shows its figure. */
export class Sweep extends Output {
  /** One for each point, in the grid's order. */
  readonly rows: SweepRow[];
  /** The point with the highest mean. Its `options` are what to train for the one test score. */
  readonly best: SweptPoint;
  /** Every run, for `runsFrame`. */
  readonly runs: FoundRun[];
  /** The scores with their intervals. */
  readonly figure: Figure;
  /** The rows, which can be had as Markdown or LaTeX too. */
  readonly table: TableOutput;

  /** `points` are those of {@link runSweep}, each with its runs. */
  constructor(
    readonly points: readonly SweptPoint[],
    { metric = "paper", stage = "model" }: Pick<SweepOptions, "metric" | "stage"> = {},
  ) {
    const runs = points.flatMap(({ runs }) => runs), rows = points.map(rowOf);
    const scored = points.filter(({ runs }) => runs.length > 0), seeds = scored[0]!.runs.length;
    const title = [
      `Development split of ${runs[0]!.config.dataset}`,
      `${listed(runs.map(({ config }) => config.preset))} preset`,
      stage !== "model" && `with the ${listed(stage.split(","))}`,
      seeds > 1 ? `mean of ${seeds} seeds` : "one seed",
      ownNote(runs),
      scored.length < points.length && `${points.length - scored.length} of ${points.length} points failed`,
    ].filter(Boolean).join(", ");
    const name = METRIC_NAMES[metric.toLowerCase() as Metric];
    const note =
      `The score is ${name}. Low and high are the mean ends of the seeds' 95% bootstrap intervals.`;
    const shown = table(rows, { title, note, limit: rows.length });
    const figure = figureOf(points, title, `${name}, with a 95% interval`);
    super(shown.text, async () => ({ ...await figure.bundle(), "text/plain": shown.text }));
    this.rows = rows;
    this.best = scored.reduce((best, point) => point.value! > best.value! ? point : best);
    this.runs = runs;
    this.figure = figure;
    this.table = shown;
  }
}

/**
 * Trains every combination of a grid's values, with several seeds each, and scores them on the development split. It
 * uses all cores and the notebooks' preset, and reuses stored runs: after Stop, the same call goes on.
 *
 * ```ts
 * const result = await sweep("sample", { grid: { hidden: [4, 8] }, settings: { epochs: 1 }, seeds: 1, jobs: 1 });
 * console.log(result.rows, result.best.values);
 * ```
 */
export async function sweep(dataset: DatasetChoice, options: SweepOptions): Promise<Sweep> {
  const preset = options?.preset ?? notebookPreset();
  const points = await live((monitor) => runSweep(dataset, { ...options, preset, monitor }));
  for (const { values, failure } of points.filter(({ failure }) => failure !== undefined)) {
    console.error(`${Object.entries(values).map((pair) => pair.join(" = ")).join(", ")} failed: ${failure}`);
  }
  return new Sweep(points, options);
}
