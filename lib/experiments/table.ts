/** A table is a list of runs plus a layout. */
import { CATALOGUE, type DatasetName, type DatasetTraits } from "../data/catalogue.ts";
import type { Metric } from "../evaluation/metrics.ts";
import type { RecipeOptions } from "../models/recipe.ts";
import type { RunRecord, Stage } from "./record.ts";

/** The datasets of a stored table. MaintNorm stands where the paper has its unreleased Australian set. */
export const THREE_DATASETS = ["twitter", "us-accidents-1k", "maintnorm-lower"] as const;

/** One figure of a table: the run that gives it, and its place. */
export interface Cell {
  /** Names it within its dataset, for `--variant` and the CSV. */
  variant: string;
  /** Its place in the layout. Most tables have one row for each dataset, and leave `row` out. */
  row?: string;
  /** The heading above it. */
  column: string;
  /** Plain data only: systems and embeddings by name. Cells may share a run. */
  request: RecipeOptions;
  /** By default, the model alone. */
  stage?: Stage;
  /** By default, the table's. */
  metric?: Metric;
  /** Reads the figure off a record, where it is not one of the scores. It then has no interval. */
  measure?(record: RunRecord): number;
  /** The paper's figure, where it has one. */
  published?: number;
  /** True for the lookup baseline, which the user's `--set` and unlabelled files pass by. */
  baseline?: boolean;
}

/** A table that `reproduce` can fill and `resultsTable` can show. */
export interface Table {
  /** As `reproduce` takes it. */
  name: string;
  /** Shown above it. */
  title: string;
  /** What its cells report, unless they name another. */
  metric: Metric;
  /** Those that it is stored for. */
  datasets: readonly string[];
  /** What a reader should know, such as our corpus and model sizes beside the paper's. */
  notes?: readonly string[];
  /** `dataset` may be any name, a user's file included. By default, `traits` are the catalogue's for that name. */
  cells(dataset: string, traits?: DatasetTraits): Cell[];
}

/** The cell that every table shows beside its own. */
export const LOOKUP_CELL: Cell = {
  variant: "lookup",
  column: "Lookup",
  request: { system: "lookup" },
  baseline: true,
};

/** The paper's dataset whose best models the tables use for this one. */
export function counterpartOf(
  dataset: string,
  traits: DatasetTraits | undefined = CATALOGUE[dataset as DatasetName],
): NonNullable<DatasetTraits["counterpart"]> {
  return traits?.counterpart ?? "australian";
}

/** The paper's figures for a dataset. Its US figures are from nine times the data of `us-accidents-1k`. */
export function publishedFor<T>(dataset: string, figures: { twitter: T; us: T }): T | undefined {
  return dataset === "twitter"
    ? figures.twitter
    : /^us-accidents(-1k)?$/.test(dataset)
    ? figures.us
    : undefined;
}
