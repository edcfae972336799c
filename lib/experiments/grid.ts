/** Runs the cells of tables side by side, one process a core or a GPU. */
import { range, sum } from "../base/collections.ts";
import type { Monitor } from "../base/monitor.ts";
import { summariseDataset } from "../data/dataset.ts";
import { askedBackend } from "../engine/backend.ts";
import { nvidiaGpus, threadCount } from "../engine/hardware.ts";
import { resolveRecipe } from "../models/recipe.ts";
import type { PlannedCell } from "./find_table.ts";
import { runExperiment, type RunOptions } from "./run.ts";
import { findRecipe, runId, type RunRequest } from "./store.ts";
import { type Outcome, WorkerProcess } from "./worker_process.ts";

export interface GridOptions extends RunOptions {
  /** The program and arguments that start a worker. */
  worker: readonly string[];
  seeds?: number;
  jobs?: number;
  /** Do only every `count`th run, starting with number `index`, from 1. */
  shard?: { index: number; count: number };
  backend?: string;
}

interface GridRun {
  label: string;
  request: RunRequest;
}

export interface GridResult {
  /** How many were stored already, and how many were run now. */
  skipped: number;
  done: number;
  /** How many were stopped or never started. */
  left: number;
  failures: { label: string; message: string }[];
}

/** The runs of this shard that are not stored. Shards are cut before anything is skipped, so they never shift. */
async function unstored(
  cells: readonly PlannedCell[],
  options: GridOptions,
): Promise<{ queue: GridRun[]; skipped: number }> {
  const { seeds = 1, shard = { index: 1, count: 1 }, force, publish } = options;
  const ids = new Set<string>(), queue: GridRun[] = [];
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
      else queue.push({ label: `${dataset} ${variant}${seeds > 1 ? `, seed ${seed}` : ""}`, request });
    }
  }
  return { queue, skipped };
}

/** For each worker, what gives it its share of the machine. */
async function environments({ jobs, backend }: GridOptions, runs: number): Promise<Record<string, string>[]> {
  const asked = askedBackend(backend), gpus = asked === "wasm" ? [] : await nvidiaGpus();
  const count = Math.min(runs, jobs ?? (asked === "webgpu" ? 1 : gpus.length || threadCount()));
  return range(count).map((i) => ({
    LEXNORM_THREADS: String(Math.max(1, Math.floor(threadCount() / count))),
    ...gpus.length > 0 &&
      { CUDA_VISIBLE_DEVICES: gpus[i % gpus.length]!.id, TF_FORCE_GPU_ALLOW_GROWTH: "true" },
  }));
}

/**
 * Runs what is not stored. A run whose worker dies is tried once more, from its checkpoint; one that fails does not
 * stop the others. The monitor's signal stops them all at checkpoints.
 */
export async function runGrid(cells: readonly PlannedCell[], options: GridOptions): Promise<GridResult> {
  const { force, publish } = options, monitor: Monitor = options.monitor ?? {};
  const { queue, skipped } = await unstored(cells, options), total = queue.length;
  const result: GridResult = { skipped, done: 0, left: total, failures: [] },
    underWay = new Map<GridRun, number>();
  const showProgress = (): unknown =>
    monitor.progress?.({
      task: "Running the grid",
      done: total - result.left + sum(underWay.values()),
      total,
      unit: "runs",
    });

  const attempt = (worker: WorkerProcess, run: GridRun): Promise<Outcome> =>
    worker.run({ request: run.request, force, publish }, (report) => {
      if ("notice" in report) monitor.notice?.(`${run.label}: ${report.notice}`);
      if ("progress" in report) underWay.set(run, 0.99 * report.progress.done / (report.progress.total || 1));
      showProgress();
    });

  const serve = async (worker: WorkerProcess): Promise<void> => {
    for (let run; !monitor.signal?.aborted && (run = queue.shift());) {
      let ending = await attempt(worker, run);
      if (ending.outcome !== "done" && ending.outcome !== "failed" && !monitor.signal?.aborted) {
        await monitor.notice?.(`${run.label}: ${ending.message}; trying again.`);
        await worker.close();
        ending = await attempt(worker, run);
      }
      underWay.delete(run);
      if (ending.outcome !== "done" && ending.outcome !== "failed" && monitor.signal?.aborted) return;
      if (ending.outcome === "done") result.done++;
      else result.failures.push({ label: run.label, message: ending.message! });
      result.left--;
      await monitor.notice?.(
        `${run.label}: ${ending.outcome === "done" ? "done" : "failed"} (${
          total - result.left
        } of ${total}).`,
      );
      showProgress();
    }
  };

  const workers = (await environments(options, total)).map((env) => new WorkerProcess(options.worker, env));
  const closeAll = (): Promise<unknown> => Promise.all(workers.map((worker) => worker.close()));
  monitor.signal?.addEventListener("abort", closeAll);
  try {
    await Promise.all(workers.map(serve));
  } finally {
    monitor.signal?.removeEventListener("abort", closeAll);
    await closeAll();
  }
  return result;
}
