/** From a table's definition and a user's options to the request for each cell's run. */
import { LexnormError, oneOf, UnusedOption } from "../base/errors.ts";
import type { Settings } from "../base/settings.ts";
import { type DatasetChoice, type DatasetSummary, summariseDataset } from "../data/dataset.ts";
import type { Metric } from "../evaluation/metrics.ts";
import { type Recipe, resolveRecipe } from "../models/recipe.ts";
import type { Pretraining } from "./short_pretraining.ts";
import type { RunRequest } from "./store.ts";
import type { Cell, Table } from "./table.ts";

/** Which part of a table, and on what terms. */
export interface TableQuery
  extends Pick<RunRequest, "preset" | "dev" | "backend" | "corpus" | "words" | "lexicon"> {
  /** By default, the table's own. */
  datasets?: readonly DatasetChoice[];
  /** By default, all. */
  variants?: readonly string[];
  /** Departures from the preset, for the cells that have these settings. */
  settings?: Partial<Settings>;
  /** Which `paper` runs are found. By default a cell shows those with full pre-training, or else those with short. */
  pretraining?: Pretraining;
}

/** A cell on one dataset, ready to run or to look up. */
export interface PlannedCell extends Cell {
  /** The dataset's name. */
  dataset: string;
  /** The cell's own, or else the table's. */
  metric: Metric;
  /** All but the seed. */
  run: RunRequest;
}

/** The cells that a query picks, each with the request for its run. */
export async function planTable(table: Table, query: TableQuery = {}): Promise<PlannedCell[]> {
  const { datasets = table.datasets, variants, settings, corpus, words, lexicon, preset, dev, backend } =
    query;
  const planned: PlannedCell[] = [];
  for (const dataset of datasets) {
    const summary = await summariseDataset(dataset), { name } = summary;
    for (const cell of table.cells(name, summary)) {
      const own = cell.baseline
        ? {}
        : { corpus, words, lexicon, settings: { ...cell.request.settings, ...settings } };
      const run = { ...cell.request, ...own, dataset, preset, dev, backend };
      planned.push({ ...cell, dataset: name, metric: cell.metric ?? table.metric, run });
    }
  }
  const known = [...new Set(planned.map(({ variant }) => variant))];
  const wanted = variants?.map((variant) => oneOf(`variant of ${table.name}`, variant, known)) ?? known;
  return await shareOut(planned.filter(({ variant }) => wanted.includes(variant)), query);
}

/** Resolves requests, and reads each dataset's files only once for all of them. */
export function resolver(): (request: RunRequest) => Promise<Recipe> {
  const summaries = new Map<DatasetChoice, Promise<DatasetSummary>>();
  return async (request) =>
    resolveRecipe(await summaries.getOrInsertComputed(request.dataset, summariseDataset), request);
}

/** A refusal is an answer, and any other error is a fault. */
function asRefusal(error: unknown): LexnormError {
  if (error instanceof LexnormError) return error;
  throw error;
}

/**
 * Leaves each cell only those of the user's settings and files that it has a use for, since tables mix systems.
 * What no cell has a use for is refused.
 */
export async function shareOut<T extends Pick<PlannedCell, "request" | "run" | "baseline">>(
  cells: T[],
  query: TableQuery,
): Promise<T[]> {
  const tunable = cells.filter(({ baseline }) => !baseline), resolve = resolver();
  const noFiles = { corpus: undefined, words: undefined, lexicon: undefined };
  const withSetting = ({ request, run }: T, change: Partial<Settings>): RunRequest => ({
    ...run,
    ...noFiles,
    settings: { ...request.settings, ...change },
  });
  const refusing = async (trialOf: (cell: T) => RunRequest, isSetting: boolean): Promise<T[]> => {
    const refusals = await Promise.all(
      tunable.map((cell) => resolve(trialOf(cell)).then(() => undefined, asRefusal)),
    );
    const fault = refusals.find((refusal) => refusal && !(refusal instanceof UnusedOption));
    // Two systems may mean different things by one key, so a value that suits one cell is not a fault in another.
    if (fault && !(isSetting && refusals.includes(undefined))) throw fault;
    if (refusals.length > 0 && !refusals.includes(undefined)) throw refusals[0];
    return tunable.filter((_, i) => refusals[i]);
  };

  for (const [key, value] of Object.entries(query.settings ?? {})) {
    for (const { run, request } of await refusing((cell) => withSetting(cell, { [key]: value }), true)) {
      run.settings = { ...run.settings, [key]: request.settings?.[key] };
      if (run.settings[key] === undefined) Reflect.deleteProperty(run.settings, key);
    }
  }
  for (const kind of (["corpus", "words", "lexicon"] as const).filter((kind) => query[kind])) {
    const trialOf = ({ run }: T): RunRequest => ({ ...run, ...noFiles, [kind]: query[kind] });
    for (const { run } of await refusing(trialOf, false)) delete run[kind];
  }
  return cells;
}
