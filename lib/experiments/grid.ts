/** Runs the cells of tables side by side, in several processes. */
import { range } from "../base/collections.ts";
import { summariseDataset } from "../data/dataset.ts";
import { resolveRecipe } from "../models/recipe.ts";
import { sharesOfMachine } from "./machine.ts";
import type { PlannedCell } from "./plan_table.ts";
import { type PoolResult, type PoolRun, runPool } from "./pool.ts";
import { runExperiment, type RunOptions } from "./run.ts";
import { findRecipe, runId } from "./store.ts";
import { workerCommand, WorkerProcess } from "./worker_process.ts";

export interface GridOptions extends RunOptions {
  seeds?: number;
  jobs?: number;
  /** Do only every `count`th run, starting with number `index`, from 1. */
  shard?: { index: number; count: number };
  backend?: string;
}

export interface GridResult extends PoolResult {
  /** How many were stored already. */
  skipped: number;
}

/** The runs of this shard that are not stored. Shards are cut before anything is skipped, so they never shift. */
async function unstored(
  cells: readonly PlannedCell[],
  options: GridOptions,
): Promise<{ queue: PoolRun[]; skipped: number }> {
  const { seeds = 1, shard = { index: 1, count: 1 }, force, publish } = options;
  const ids = new Set<string>(), queue: PoolRun[] = [];
  let skipped = 0;
  for (const seed of range(seeds).map((i) => i + 1)) {
    for (const { dataset, variant, run, baseline } of cells) {
      if (baseline && seed > 1) continue;
      const request = { ...run, seed },
        recipe = await resolveRecipe(await summariseDataset(run.dataset), request);
      const id = runId(recipe, run.dev, null);
      if (ids.has(id) || (ids.add(id).size - 1) % shard.count !== shard.index - 1) continue;
      const stored = force ? undefined : await findRecipe(recipe, request);
      if (stored?.own && publish) await runExperiment(request, { publish });
      if (stored) skipped++;
      else {queue.push({
          label: `${dataset} ${variant}${seeds > 1 ? `, seed ${seed}` : ""}`,
          order: { request, force, publish },
        });}
    }
  }
  return { queue, skipped };
}

/** Runs what is not stored, as {@link runPool} does. */
export async function runGrid(cells: readonly PlannedCell[], options: GridOptions): Promise<GridResult> {
  const { queue, skipped } = await unstored(cells, options), { monitor = {} } = options;
  const shares = await sharesOfMachine(queue.map(({ order }) => order.request), options);
  const lanes = shares.map((share) => ({
    worker: new WorkerProcess(workerCommand(), share),
    next: () => queue.shift(),
  }));
  return { skipped, ...await runPool(lanes, { task: "Running the grid", total: queue.length, monitor }) };
}
