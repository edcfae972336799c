/** Keeps some workers busy until their runs are done or stopped. */
import { sum } from "../base/collections.ts";
import type { Monitor } from "../base/monitor.ts";
import type { Order, Outcome } from "./worker.ts";
import type { Worker } from "./worker_process.ts";

export interface PoolRun {
  /** Names it in notices. */
  label: string;
  order: Order;
}

/** A worker, and what gives it its next run. */
export interface Lane<Run> {
  worker: Worker;
  next(): Run | undefined;
}

export interface PoolOptions<Run> {
  /** Names the progress. */
  task: string;
  /** How many runs the lanes have between them. */
  total: number;
  monitor: Monitor;
  /** Told of each run that is done or has failed. By default that is a notice. */
  onEnd?(run: Run, ending: Outcome): void | Promise<void>;
}

export interface PoolResult {
  done: number;
  /** How many were stopped or never started. */
  left: number;
  failures: { label: string; message: string }[];
}

const isFinal = ({ outcome }: Outcome): boolean => outcome === "done" || outcome === "failed";

/**
 * A run whose worker dies is tried once more, from its checkpoint; one that fails does not stop the others. The
 * monitor's signal stops them all at checkpoints.
 */
export async function runPool<Run extends PoolRun>(
  lanes: readonly Lane<Run>[],
  { task, total, monitor, onEnd }: PoolOptions<Run>,
): Promise<PoolResult> {
  const result: PoolResult = { done: 0, left: total, failures: [] }, underWay = new Map<Run, number>();
  const broken = new AbortController();
  const signal = AbortSignal.any([broken.signal, ...monitor.signal ? [monitor.signal] : []]);
  const showProgress = (): void | Promise<void> =>
    monitor.progress?.({ task, done: total - result.left + sum(underWay.values()), total, unit: "runs" });

  const attempt = (worker: Worker, run: Run): Promise<Outcome> =>
    worker.run(run.order, async (report) => {
      if ("notice" in report) await monitor.notice?.(`${run.label}: ${report.notice}`);
      if ("progress" in report) underWay.set(run, 0.99 * report.progress.done / (report.progress.total || 1));
      await showProgress();
    });

  const serve = async ({ worker, next }: Lane<Run>): Promise<void> => {
    for (let run; !signal.aborted && (run = next());) {
      let ending = await attempt(worker, run);
      // Ctrl-C reaches the workers too, and may reach them first.
      if (!isFinal(ending)) await worker.close();
      if (!isFinal(ending) && !signal.aborted) {
        await monitor.notice?.(`${run.label}: ${ending.message}; trying again.`);
        if (!signal.aborted) ending = await attempt(worker, run);
      }
      underWay.delete(run);
      if (!isFinal(ending) && signal.aborted) return;
      if (ending.outcome === "done") result.done++;
      else result.failures.push({ label: run.label, message: ending.message! });
      const word = ending.outcome === "done" ? "done" : "failed", count = total - --result.left;
      await (onEnd ? onEnd(run, ending) : monitor.notice?.(`${run.label}: ${word} (${count} of ${total}).`));
      await showProgress();
    }
  };

  const closeAll = (): Promise<unknown> => Promise.all(lanes.map(({ worker }) => worker.close()));
  signal.addEventListener("abort", closeAll);
  try {
    if (total > 0) await showProgress();
    await Promise.all(lanes.map(serve));
  } finally {
    // After an error in one lane, the others must start nothing more.
    broken.abort();
    await closeAll();
  }
  return result;
}
