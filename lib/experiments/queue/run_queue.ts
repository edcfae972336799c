/** Works through the queue for a given time, and keeps the finished records in one archive. */
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename } from "node:path";
import { range } from "../../base/collections.ts";
import type { Monitor } from "../../base/monitor.ts";
import { BACKEND_NAMES } from "../../engine/backend.ts";
import { threadCount } from "../../engine/hardware.ts";
import { sharesOfCores } from "../machine.ts";
import { type PoolResult, runPool } from "../pool.ts";
import type { RunRecord } from "../record.ts";
import { findRecipe, runId } from "../store.ts";
import { workerCommand, WorkerProcess } from "../worker_process.ts";
import { readRecords, writeRecords } from "./archive.ts";
import type { QueuedRun } from "./order.ts";
import { Schedule } from "./schedule.ts";

/** Word2Vec and FastText can use this many. */
const CORES_FOR_VECTORS = 4;
/** Before the deadline, in milliseconds: when workers are asked for a checkpoint, and when they are killed. */
const MARGINS = { stop: 15_000, kill: 3000 };

export interface Backlog {
  /** The runs that no record answers, in order. */
  missing: QueuedRun[];
  /** What the archive is to hold: all that it held, and the queue's runs among the reader's own. */
  records: Map<string, RunRecord>;
}

/** Sorts out what is done. `elsewhere` are folders or archives of records that were made on other machines. */
export async function backlogOf(
  runs: readonly QueuedRun[],
  archive: string,
  elsewhere: readonly string[] = [],
): Promise<Backlog> {
  const records = new Map(
    (existsSync(archive) ? await readRecords(archive) : []).map((each) => [each.id, each]),
  );
  const known = new Set(records.keys()), missing: QueuedRun[] = [];
  for (const path of elsewhere) {
    const ids = existsSync(path) && statSync(path).isDirectory()
      ? readdirSync(path).map((name) => basename(name, ".json"))
      : (await readRecords(path)).map(({ id }) => id);
    for (const id of ids) known.add(id);
  }
  for (const run of runs) {
    if (BACKEND_NAMES.some((name) => known.has(runId(run.recipe, false, name)))) continue;
    const stored = await findRecipe(run.recipe, {});
    if (!stored) missing.push(run);
    else if (stored.own) records.set(stored.id, stored);
  }
  return { missing, records };
}

export interface QueueOptions {
  archive: string;
  /** When all must be over, by the clock of `performance.now()`. */
  deadline: number;
  workers: number;
  monitor: Monitor;
}

/** Trains the missing runs until the deadline. The archive is written again after each, so a kill loses no finished run. */
export async function runQueue({ missing, records }: Backlog, options: QueueOptions): Promise<PoolResult> {
  const { archive, deadline, workers, monitor } = options, now = (): number => performance.now();
  let saving = Promise.resolve();
  const save = (): Promise<void> => saving = saving.then(() => writeRecords(archive, [...records.values()]));
  await save();

  const span = Math.max(0, deadline - now()), stopsIn = span - Math.min(MARGINS.stop, span / 4);
  const schedule = new Schedule(missing, now() + stopsIn), over = new AbortController();
  const signal = AbortSignal.any([over.signal, ...monitor.signal ? [monitor.signal] : []]);
  const start = (share: Record<string, string>): WorkerProcess => new WorkerProcess(workerCommand(), share);
  const trainers = sharesOfCores(workers).map(start);
  const spareCores = Math.max(1, threadCount() - 2 * workers);
  const pretrainers = range(Math.max(1, Math.floor(spareCores / CORES_FOR_VECTORS)))
    .map(() => start({ LEXNORM_THREADS: String(Math.min(spareCores, CORES_FOR_VECTORS)) }));
  const kill = (): void => [...trainers, ...pretrainers].forEach((worker) => worker.kill());
  const timers = [
    setTimeout(() => over.abort(), stopsIn),
    setTimeout(kill, span - Math.min(MARGINS.kill, span / 20)),
  ];

  const vectors = runPool(pretrainers.map((worker) => ({ worker, next: () => schedule.vectors.shift() })), {
    task: "Pre-training",
    total: schedule.vectors.length,
    monitor: { signal, notice: monitor.notice },
    // After a failure, the run that needs the vectors tries for itself and reports why.
    onEnd: (run) => schedule.ended(run, now()),
  });
  try {
    return await runPool(trainers.map((worker) => ({ worker, next: () => schedule.next(now()) })), {
      task: "Working through the queue",
      total: missing.length,
      monitor: { ...monitor, signal },
      async onEnd(run, { outcome, message }) {
        schedule.ended(run, now());
        if (outcome !== "done") return await monitor.notice?.(`${run.label}: failed: ${message}`);
        const record = (await findRecipe(run.recipe, run.order.request))!;
        records.set(record.id, record);
        await save();
        const figures = `F1 ${record.scores.model.paper.f1.toFixed(4)}, ${Math.round(record.seconds)} s`;
        await monitor.notice?.(`${run.label}: done (${figures}).`);
      },
    });
  } finally {
    over.abort();
    await vectors.finally(() => timers.forEach(clearTimeout));
  }
}
