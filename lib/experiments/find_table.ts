/** From a table's definition to its stored runs and their figures. */
import { mean, range } from "../base/collections.ts";
import { oneOf } from "../base/errors.ts";
import { type Preset, PRESETS } from "../base/settings.ts";
import { metricValue } from "../evaluation/metrics.ts";
import type { Recipe } from "../models/recipe.ts";
import { type PlannedCell, planTable, resolver, type TableQuery } from "./plan_table.ts";
import { shortened } from "./short_pretraining.ts";
import { type FindOptions, findRecipe, type FoundRun, type RunRequest } from "./store.ts";
import type { Table } from "./table.ts";
import { tableNamed } from "./tables/mod.ts";

export { type PlannedCell, planTable, type TableQuery };

/** How many seeds of a cell are looked for. */
export const MAX_SEEDS = 20;

/** A cell with its stored runs, all of one preset and one size of pre-training. */
export interface FoundCell extends PlannedCell {
  /** That of its runs. */
  preset: Preset;
  /** One for each stored seed; empty if the cell has not been run. */
  runs: FoundRun[];
  /** The size of their pre-training in words, if it is shorter than the preset's. */
  shortPretraining?: string;
  /** The mean over seeds. */
  value?: number;
  /** The mean lower end of the seeds' 95% intervals. */
  low?: number;
  /** The mean upper end. */
  high?: number;
}

/** A table as far as it is stored. */
export interface FoundTable extends Omit<Table, "cells" | "datasets"> {
  /** Whether its scores are from the development split. */
  dev: boolean;
  /** In the order of the layout. */
  cells: FoundCell[];
}

async function runsOf(
  { run }: PlannedCell,
  query: TableQuery & FindOptions,
  resolve: (request: RunRequest) => Promise<Recipe>,
): Promise<Pick<FoundCell, "run" | "runs" | "shortPretraining">> {
  async function storedSeeds(request: RunRequest): Promise<FoundRun[]> {
    const recipe = await resolve(request);
    const seeded = range(MAX_SEEDS).map((i) => ({ ...recipe, config: { ...recipe.config, seed: i + 1 } }));
    const found = await Promise.all(seeded.map((each) => findRecipe(each, request, query)));
    return found.filter((each) => each !== undefined);
  }
  const pretraining = query.pretraining && oneOf("pre-training", query.pretraining, ["full", "short"]);
  const short = pretraining === "full" ? undefined : shortened(run);
  const full = short && pretraining === "short" ? [] : await storedSeeds(run);
  if (!short || full.length > 0) return { run, runs: full };
  const runs = await storedSeeds(short.run);
  return runs.length > 0 ? { run: short.run, runs, shortPretraining: short.about } : { run, runs };
}

/**
 * A table at one preset, as far as it is stored. This needs no data and no TensorFlow.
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
  const resolve = resolver();
  for (const cell of await planTable(table, query)) {
    const found = await runsOf(cell, query, resolve);
    cells.push({ ...cell, preset, ...found, ...found.runs.length > 0 && figuresOf(cell, found.runs) });
  }
  const { name, title, metric, notes } = table;
  return { name, title, metric, notes, dev: query.dev ?? false, cells };
}

/**
 * As {@link findTable}, but where the query names no preset, a dataset whose cells are all stored at `paper` has
 * those runs in place of the `cpu` ones. A dataset's cells are thus always of one preset, the baseline aside.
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

/**
 * As {@link findTable}, but where the query names no preset, each `cpu` cell is followed by its `paper` twin if that
 * has been run. These are the cells that tables and figures show.
 */
export async function findSideBySide(
  choice: string | Table,
  query: TableQuery & FindOptions = {},
): Promise<FoundTable> {
  const found = await findTable(choice, query);
  if (query.preset) return found;
  const full = (await findTable(choice, { ...query, preset: "paper" })).cells;
  const cells = found.cells.flatMap((cell, i) => {
    const twin = full[i]!;
    if (twin.runs.length === 0) return [cell];
    // The baseline is the same at every preset.
    return cell.baseline ? [cell.runs.length > 0 ? cell : twin] : [cell, twin];
  });
  return { ...found, cells };
}

/** The mean of the runs' figures, and the mean ends of their intervals. */
export function figuresOf(
  { measure, metric, stage = "model" }: Pick<PlannedCell, "measure" | "metric" | "stage">,
  runs: readonly FoundRun[],
): Pick<FoundCell, "value" | "low" | "high"> {
  if (measure) return { value: mean(runs.map(measure)) };
  const end = (side: "low" | "high"): number =>
    mean(runs.map(({ intervals }) => intervals[stage]![metric][side]));
  return {
    value: mean(runs.map(({ scores }) => metricValue(scores[stage]!, metric))),
    low: end("low"),
    high: end("high"),
  };
}
