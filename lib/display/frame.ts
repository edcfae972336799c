import process from "node:process";
import type * as Danfo from "danfojs-node";
import { type FoundRun, listRuns } from "../experiments/store.ts";
import { settingsOf } from "../models/recipe.ts";
import type { Bundle } from "./output.ts";
import { table } from "./table.ts";

/** The table of the danfo library. */
export type DataFrame = Danfo.DataFrame;

/** danfo can't show a frame in a notebook; with this as its method, every frame can. */
function displayFrame(this: DataFrame): Promise<Bundle> {
  const rows = (this.values as unknown[][]).map((row) =>
    Object.fromEntries(this.columns.map((name, c) => [name, row[c]]))
  );
  const yours = this.columns.includes("own") ? rows.filter(({ own }) => own === true).length : 0;
  return table(rows, yours > 0 ? { note: `Of these ${rows.length} runs, yours: ${yours}.` } : {}).bundle();
}

const COLUMNS: Record<string, (run: FoundRun) => string | number | boolean> = {
  id: ({ id }) => id,
  dataset: ({ config }) => config.dataset,
  split: ({ config }) => config.split,
  system: ({ config }) => config.system,
  embedding: ({ config }) => config.embedding ?? "none",
  frozen: ({ config }) => config.settings["embedding.frozen"] === true,
  self: ({ config }) => config.settings.self !== false,
  preset: ({ config }) => config.preset,
  seed: ({ config }) => config.seed,
  f1: ({ scores }) => scores.model.paper.f1,
  f1_dictionary: ({ scores }) => scores.dictionary.paper.f1,
  f1_wnut: ({ scores }) => scores.model.wnut.f1,
  err: ({ scores }) => scores.model.err,
  cpu_seconds: ({ cpuSeconds }) => cpuSeconds,
  own: ({ own }) => own,
  yours: ({ own }) => Number(own),
  flagger: ({ config }) => Boolean(config.flagger),
  device: ({ device }) => device,
  version: ({ config, versions }) => versions[config.system] ?? 1,
};

/**
 * Runs as a danfo DataFrame, one row each: by default, all that are stored. `f1` is the paper's metric. Each
 * setting has a column, which is null for a run without it. `yours` is 1 for the reader's own run, so that its sum
 * over a group counts them. `version` is the system's: a released run stays stored when its system is improved.
 *
 * It is for exploring: danfo's grouping by two columns confuses ("x-y", "z") with ("x", "y-z"), so no reported figure uses it.
 */
export async function runsFrame(runs?: readonly FoundRun[]): Promise<DataFrame> {
  // One of danfo's dependencies warns of an old module, which the reader can do nothing about.
  const { noDeprecation } = process;
  process.noDeprecation = true;
  const danfo = await import("danfojs-node").finally(() => process.noDeprecation = noDeprecation);
  // A frame that is derived from this one is of the parent class.
  Reflect.set(Object.getPrototypeOf(danfo.DataFrame.prototype), Symbol.for("Jupyter.display"), displayFrame);
  const shown = runs ?? await listRuns(), settings = shown.map(({ config }) => settingsOf(config));
  const keys = [...new Set(settings.flatMap(Object.keys))].sort()
    .filter((key) => !Object.hasOwn(COLUMNS, key));
  // danfo reads rows that are objects by the order of their keys, so these are arrays.
  const rows = shown.map((run, r) => [
    ...Object.values(COLUMNS).map((read) => read(run)),
    ...keys.map((key) => settings[r]![key] ?? null),
  ]);
  return new danfo.DataFrame(rows, { columns: [...Object.keys(COLUMNS), ...keys] });
}
