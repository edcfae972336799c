/** Training as a notebook calls it: with a live curve, a Stop button that works, and the notebooks' preset. */
import { LexnormError, oneOf } from "../base/errors.ts";
import { type Preset, PRESETS } from "../base/settings.ts";
import type { DatasetChoice } from "../data/dataset.ts";
import { planTable, type TableQuery } from "../experiments/find_table.ts";
import { runExperiment } from "../experiments/run.ts";
import { findRun, type FoundRun, type RunRequest } from "../experiments/store.ts";
import { tableNamed } from "../experiments/tables/mod.ts";
import type { Model } from "../models/model.ts";
import { trainModel, type TrainOptions } from "../models/train.ts";
import { live } from "../display/live.ts";
import type { Output } from "../display/output.ts";
import { resultsTable } from "../display/results.ts";

/** The options of a training in a notebook, which has its own monitor. */
export type CourseOptions = Omit<TrainOptions, "system" | "monitor">;

/** `quick`, unless `LEXNORM_PRESET` names another. */
export function notebookPreset(): Preset {
  return oneOf("preset in LEXNORM_PRESET", Deno.env.get("LEXNORM_PRESET") || "quick", PRESETS);
}

/**
 * Trains any system, at the `quick` preset unless `preset` or `LEXNORM_PRESET` names another. After Stop, the same
 * call goes on from where it was.
 *
 * ```ts
 * const model = await trainSystem("lookup", "sample");
 * console.log(markEdits(await model.predict([{ tokens: ["ee", "fell"] }])));
 * ```
 */
export function trainSystem(
  system: NonNullable<TrainOptions["system"]>,
  dataset: DatasetChoice,
  options: CourseOptions = {},
): Promise<Model> {
  const { preset = notebookPreset(), embedding } = options;
  const vectors = typeof embedding === "object" ? embedding : { name: embedding, settings: {} };
  const changed = Object.entries({ ...vectors.settings, ...options.settings }).map((pair) =>
    pair.join(" = ")
  );
  return live((monitor) => trainModel(dataset, { ...options, system, preset, monitor }), {
    about: [vectors.name, ...changed, `${preset} preset`].filter(Boolean).join(", "),
  });
}

/**
 * Trains the paper's word-level Bi-GRU, as {@link trainSystem} does.
 *
 * ```ts
 * using model = await trainWordGru("sample", { embedding: "cauchy", settings: { epochs: 1 } });
 * console.log(model.info.curve);
 * ```
 */
export function trainWordGru(dataset: DatasetChoice, options: CourseOptions = {}): Promise<Model> {
  return trainSystem("word-gru", dataset, options);
}

/** A stored run, the reader's own if there is one. Unlike `findRun`, it refuses one that has not been run. */
export async function storedRun(request: RunRequest): Promise<FoundRun> {
  const run = await findRun(request);
  if (run) return run;
  const { dataset, system = "word-gru", preset = "cpu" } = request;
  throw new LexnormError(
    `No such run of ${typeof system === "string" ? system : system.name} on ` +
      `${typeof dataset === "string" ? dataset : "this dataset"} is stored at the ${preset} preset. ` +
      "Make it with: await live((monitor) => runExperiment(request, { monitor }))",
  );
}

/** Which cell to train again, and on what terms. */
export interface RerunOptions extends Omit<TableQuery, "datasets" | "variants"> {
  /** A name in the catalogue, or your own data. */
  dataset: DatasetChoice;
  /** As `reproduce --variant` takes it. An unknown one is refused with the list. */
  variant: string;
  /** By default, 1. */
  seed?: number;
}

/**
 * Really trains one cell of a table, at the `cpu` preset unless told otherwise, and downloads its dataset if need be.
 * The record goes to `results/local`. Returns that dataset's part of the table, with the new figure marked.
 *
 * ```ts
 * console.log(await rerun("table3", { dataset: "sample", variant: "lookup" }));
 * ```
 */
export async function rerun(
  table: string,
  { dataset, variant, seed, ...terms }: RerunOptions,
): Promise<Output> {
  const query = { ...terms, datasets: [dataset] };
  const [cell] = await planTable(tableNamed(table), { ...query, variants: [variant] });
  await live((monitor) => runExperiment({ ...cell!.run, seed }, { force: true, monitor }), {
    about: `${cell!.dataset}, ${cell!.variant}`,
  });
  return await resultsTable(table, { ...query, preset: query.preset ?? "cpu" });
}
