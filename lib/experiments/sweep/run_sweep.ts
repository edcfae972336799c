/** Runs a grid of settings and seeds on the development split. */
import { range } from "../../base/collections.ts";
import { LexnormError, oneOf } from "../../base/errors.ts";
import { type Monitor, throwIfStopped } from "../../base/monitor.ts";
import { type DatasetChoice, developmentSplit, loadDataset } from "../../data/dataset.ts";
import { askedBackend } from "../../engine/backend.ts";
import type { Metric } from "../../evaluation/metrics.ts";
import { type Recipe, type RecipeOptions, resolveRecipe } from "../../models/recipe.ts";
import { figuresOf, MAX_SEEDS } from "../find_table.ts";
import { sharesOfMachine } from "../machine.ts";
import { type Lane, type PoolRun, runPool } from "../pool.ts";
import { type Stage, STAGES } from "../record.ts";
import { findRecipe, type FoundRun, runId } from "../store.ts";
import { carryOut } from "../worker.ts";
import { type Worker, workerCommand, WorkerProcess } from "../worker_process.ts";
import { type Grid, isPlainData, pointsOf, type SweepPoint } from "./points.ts";

/** A grid, and the options that all its trainings share. */
export interface SweepOptions extends Omit<RecipeOptions, "seed"> {
  /** What varies, as in `{ hidden: [16, 32], embedding: ["normal", "cauchy"] }`. */
  grid: Grid;
  /** Each point is run with seeds 1 to this; by default 3. */
  seeds?: number;
  /** By default, the paper's F1. */
  metric?: Metric;
  /** By default, the model alone. */
  stage?: Stage;
  /** How many processes; by default one a core. With 1, all runs are in this process. */
  jobs?: number;
  /** By default, the best that works. */
  backend?: string;
}

/** A point of the grid with its runs. */
export interface SweptPoint extends SweepPoint {
  /** One for each seed, or none if any of them failed. */
  runs: FoundRun[];
  /** The mean development score over seeds. */
  value?: number;
  /** The mean lower end of the seeds' 95% intervals. */
  low?: number;
  /** The mean upper end. */
  high?: number;
  /** Why it has no score, such as a loss that diverged. */
  failure?: string;
}

type SweepRun = PoolRun & { recipe: Recipe; id: string };

function checkCount(name: string, value: number, most: number): void {
  if (Number.isInteger(value) && value >= 1 && value <= most) return;
  throw new LexnormError(
    `\`${name}\` must be a whole number from 1 to ${most}, not ${JSON.stringify(value)}.`,
  );
}

/** A lane for each worker process, and one in this process for the runs that can't be sent to them. */
async function lanesFor(
  runs: readonly SweepRun[],
  machine: Pick<SweepOptions, "jobs" | "backend">,
  monitor: Monitor,
): Promise<Lane<SweepRun>[]> {
  const travels = ({ order }: SweepRun): boolean => isPlainData({ ...order.request, dataset: undefined });
  const sent = runs.filter(travels), kept = runs.filter((run) => !travels(run));
  const shares = await sharesOfMachine(sent.map(({ order }) => order.request), machine);
  if (kept.length > 0) {
    await monitor.notice?.(
      `A part that is given as an object can't be sent to another process, so its runs (${kept.length} of ` +
        `${runs.length}) take turns in this one.`,
    );
  }
  const here: Worker = {
    run: (order, report) => carryOut(order, monitor.signal, report),
    close: () => Promise.resolve(),
  };
  // One worker alone would only add the time that it takes to start.
  if (shares.length <= 1) return [{ worker: here, next: () => sent.shift() ?? kept.shift() }];
  return [
    ...shares.map((share) => ({
      worker: new WorkerProcess(workerCommand(), share),
      next: () => sent.shift(),
    })),
    { worker: here, next: () => kept.shift() },
  ];
}

/**
 * Trains every point of a grid without the development split, and scores it there: the test set is never scored.
 * Stored runs are reused, so after a stop the same call goes on. A point that fails does not stop the others.
 *
 * ```ts
 * const points = await runSweep("sample", { system: "lookup", grid: { case: ["lower", "cased"] }, seeds: 1, jobs: 1 });
 * console.log(points.map(({ values, value }) => [values.case, value]));
 * ```
 */
export async function runSweep(
  choice: DatasetChoice,
  options: SweepOptions & { monitor?: Monitor },
): Promise<SweptPoint[]> {
  const { grid, seeds = 3, metric = "paper", stage = "model", jobs, backend, monitor = {}, ...base } =
    options ?? {};
  checkCount("seeds", seeds, MAX_SEEDS);
  checkCount("jobs", jobs ?? 1, 1024);
  askedBackend(backend);
  const reading = {
    metric: oneOf("metric", metric, ["paper", "wnut", "err"]),
    stage: oneOf("stage", stage, STAGES),
  };
  const points = pointsOf(grid, base, seeds), dataset = await loadDataset(choice, { monitor });
  // A dataset that is too small to split is refused once, and not by every run.
  developmentSplit(dataset);

  const planned: SweepRun[][] = [];
  for (const { values, options } of points) {
    const name = Object.entries(values).map((pair) => pair.join(" = "));
    planned.push(
      await Promise.all(
        range(seeds).map(async (i) => {
          const request = {
            ...options,
            dataset: typeof choice === "string" ? choice : dataset,
            seed: i + 1,
            dev: true,
            backend,
          };
          const recipe = await resolveRecipe(dataset, request);
          if (reading.stage.includes("flagger") && !recipe.flagger) {
            throw new LexnormError(`The stage ${stage} needs \`flagger: true\`.`);
          }
          return {
            label: [...name, `seed ${i + 1}`].join(", "),
            order: { request },
            recipe,
            id: runId(recipe, true, null),
          };
        }),
      ),
    );
  }
  const find = ({ recipe, order }: SweepRun): Promise<FoundRun | undefined> =>
    findRecipe(recipe, order.request);
  const missing = new Map<string, SweepRun>(), failures = new Map<string, string>();
  for (const run of planned.flat()) if (!await find(run)) missing.getOrInsert(run.id, run);

  await runPool(await lanesFor([...missing.values()], { jobs, backend }, monitor), {
    task: "Sweeping",
    total: missing.size,
    monitor,
    onEnd({ id }, { outcome, message }) {
      if (outcome !== "done") failures.set(id, message!);
    },
  });
  throwIfStopped(monitor);

  const swept = await Promise.all(points.map(async (point, p): Promise<SweptPoint> => {
    const failure = planned[p]!.map(({ id }) => failures.get(id)).find((message) => message !== undefined);
    if (failure !== undefined) return { ...point, runs: [], failure };
    const runs = (await Promise.all(planned[p]!.map(find))).filter((run) => run !== undefined);
    if (runs.length < seeds) {
      return { ...point, runs: [], failure: "Its runs were not found after training." };
    }
    return { ...point, runs, ...figuresOf(reading, runs) };
  }));
  if (swept.some(({ runs }) => runs.length > 0)) return swept;
  throw new LexnormError(`Every point of the sweep failed. The first: ${swept[0]!.failure}`);
}
