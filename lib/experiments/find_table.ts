/** From a table's definition to its runs and figures. */
import { mean, range } from "../base/collections.ts";
import { oneOf } from "../base/errors.ts";
import { type Preset, PRESETS, type Settings } from "../base/settings.ts";
import { type DatasetChoice, summariseDataset } from "../data/dataset.ts";
import { type Metric, metricValue } from "../evaluation/metrics.ts";
import { type RecipeOptions, resolveRecipe } from "../models/recipe.ts";
import { type FindOptions, findRecipe, type FoundRun, type RunRequest } from "./store.ts";
import type { Cell, Table } from "./table.ts";
import { tableNamed } from "./tables/mod.ts";

/** How many seeds of a cell are looked for. */
export const MAX_SEEDS = 20;

/** Which part of a table, and on what terms. */
export interface TableQuery
  extends Pick<RunRequest, "preset" | "dev" | "backend" | "corpus" | "words" | "lexicon"> {
  /** By default, the table's own. */
  datasets?: readonly DatasetChoice[];
  variants?: readonly string[];
  settings?: Partial<Settings>;
}

export interface PlannedCell extends Cell {
  dataset: string;
  metric: Metric;
  /** All but the seed. */
  run: RunRequest;
}

export interface FoundCell extends PlannedCell {
  preset: Preset;
  /** One for each stored seed; empty if the cell has not been run. */
  runs: FoundRun[];
  /** The mean over seeds, and the mean ends of their 95% intervals. */
  value?: number;
  low?: number;
  high?: number;
}

export interface FoundTable extends Omit<Table, "cells" | "datasets"> {
  /** Whether its scores are from the development split. */
  dev: boolean;
  cells: FoundCell[];
}

/** The cells that a query picks, each with the request for its run. */
export async function planTable(table: Table, query: TableQuery = {}): Promise<PlannedCell[]> {
  const { datasets = table.datasets, variants, settings, corpus, words, lexicon, preset, dev, backend } =
    query;
  const planned: PlannedCell[] = [];
  for (const dataset of datasets) {
    const { name } = await summariseDataset(dataset);
    for (const cell of table.cells(name)) {
      const own = cell.baseline
        ? {}
        : { corpus, words, lexicon, settings: { ...cell.request.settings, ...settings } };
      const run = { ...cell.request, ...own, dataset, preset, dev, backend };
      planned.push({ ...cell, dataset: name, metric: cell.metric ?? table.metric, run });
    }
  }
  const known = [...new Set(planned.map(({ variant }) => variant))];
  const wanted = variants?.map((variant) => oneOf(`variant of ${table.name}`, variant, known)) ?? known;
  const picked = planned.filter(({ variant }) => wanted.includes(variant));
  return await shareOut(picked, query);
}

/**
 * Leaves each cell only those of the user's settings and files that it has a use for, since a table may mix systems.
 * What no cell has a use for stays, and is refused when the run is resolved.
 */
async function shareOut(cells: PlannedCell[], query: TableQuery): Promise<PlannedCell[]> {
  const given: RecipeOptions[] = [
    ...Object.entries(query.settings ?? {}).map(([key, value]) => ({ settings: { [key]: value } })),
    ...(["corpus", "words", "lexicon"] as const).filter((kind) => query[kind]).map((kind) => ({
      [kind]: query[kind],
    })),
  ];
  const tunable = cells.filter(({ baseline }) => !baseline);
  for (const option of given) {
    const refuses = await Promise.all(tunable.map(async ({ request, run }) => {
      const trial = {
        ...request,
        ...option,
        preset: run.preset,
        settings: { ...request.settings, ...option.settings },
      };
      return await resolveRecipe(await summariseDataset(run.dataset), trial).then(() => false, () => true);
    }));
    if (refuses.every(Boolean)) continue;
    for (const { run } of tunable.filter((_, i) => refuses[i])) {
      const [key] = Object.keys(option.settings ?? option);
      Reflect.deleteProperty(option.settings ? run.settings! : run, key!);
    }
  }
  return cells;
}

/**
 * A table as far as it is stored. This needs no data and no TensorFlow.
 *
 * ```ts
 * const { cells } = await findTable("table3", { datasets: ["twitter"] });
 * console.log(cells.map(({ variant, value, published }) => [variant, value, published]));
 * ```
 */
export async function findTable(
  choice: string | Table,
  query: TableQuery & FindOptions = {},
): Promise<FoundTable> {
  const table = typeof choice === "string" ? tableNamed(choice) : choice;
  const cells: FoundCell[] = [], preset = oneOf("preset", query.preset ?? "cpu", PRESETS);
  for (const cell of await planTable(table, query)) {
    const recipe = await resolveRecipe(await summariseDataset(cell.run.dataset), cell.run);
    const seeded = range(MAX_SEEDS).map((i) => ({ ...recipe, config: { ...recipe.config, seed: i + 1 } }));
    const found = await Promise.all(seeded.map((each) => findRecipe(each, cell.run, query)));
    const runs = found.filter((run) => run !== undefined);
    cells.push({ ...cell, preset, runs, ...runs.length > 0 && figuresOf(cell, runs) });
  }
  const { name, title, metric, notes } = table;
  return { name, title, metric, notes, dev: query.dev ?? false, cells };
}

/**
 * As {@link findTable}, but where the query names no preset, a dataset whose cells are all stored at `paper` shows
 * those runs. Cells that are read side by side are thus always of one preset, the baseline aside.
 */
export async function findPreferred(
  choice: string | Table,
  query: TableQuery & FindOptions = {},
): Promise<FoundTable> {
  const found = await findTable(choice, query);
  if (query.preset) return found;
  const full = (await findTable(choice, { ...query, preset: "paper" })).cells;
  const isWhole = (dataset: string): boolean =>
    full.every((cell) => cell.dataset !== dataset || cell.baseline || cell.runs.length > 0);
  const cells = found.cells.map((cell, i) =>
    isWhole(cell.dataset) && full[i]!.runs.length > 0 ? full[i]! : cell
  );
  return { ...found, cells };
}

function figuresOf({ measure, metric, stage = "model" }: PlannedCell, runs: FoundRun[]): Partial<FoundCell> {
  if (measure) return { value: mean(runs.map(measure)) };
  const end = (side: "low" | "high"): number =>
    mean(runs.map(({ intervals }) => intervals[stage]![metric][side]));
  return {
    value: mean(runs.map(({ scores }) => metricValue(scores[stage]!, metric))),
    low: end("low"),
    high: end("high"),
  };
}
