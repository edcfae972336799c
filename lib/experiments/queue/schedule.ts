/** Which run a free worker takes, and how many workers there are. */
import type { QueuedRun } from "./order.ts";

/** These pre-train on the CPU, so they are made beforehand, while the GPU does other runs. */
const CPU_VECTORS = ["word2vec", "fasttext"];
/** These pre-train on the GPU, as part of the first run that needs them. */
const LANGUAGE_MODELS = ["elmo", "bert"];

/**
 * A worker for every three minutes, up to six, and for every two cores. Six are known to keep an H200 busy, but each
 * then goes at two fifths of its speed alone, and a short call would end with all six half done.
 */
export function workersFor(minutes: number, cores: number): number {
  return Math.max(1, Math.min(6, Math.round(minutes / 3), Math.floor(cores / 2)));
}

/** Equal for runs that may share one pre-trained model; undefined for a run that pre-trains nothing. */
function pretrainingOf(
  { recipe: { config: { embedding = "", dataset }, checksums } }: QueuedRun,
): string | undefined {
  if (CPU_VECTORS.includes(embedding)) return `${embedding} ${dataset}`;
  if (LANGUAGE_MODELS.includes(embedding)) return `${embedding} ${checksums.corpus ?? dataset}`;
}

/** Equal for runs that take about as long. */
function kindOf({ recipe: { config: { dataset, system, flagger, embedding } } }: QueuedRun): string {
  return [dataset, system, flagger, LANGUAGE_MODELS.includes(embedding ?? "") && embedding].join();
}

/** Hands out the runs in their order, passing over one that would wait or would not finish. Times are in any one unit. */
export class Schedule {
  /** The vectors to make on the CPU, in the order in which they are needed. */
  readonly vectors: QueuedRun[];
  readonly #waiting: QueuedRun[];
  /** The pre-trainings that are being made, or that wait for the CPU. */
  readonly #busy = new Set<string | undefined>();
  readonly #made = new Set<string | undefined>([undefined]);
  readonly #starts = new Map<QueuedRun, number>();
  /** How long the latest run of each kind took. */
  readonly #durations = new Map<string, number>();

  constructor(runs: readonly QueuedRun[], private readonly deadline: number) {
    this.#waiting = [...runs];
    const onCpu = runs.filter(({ recipe }) => CPU_VECTORS.includes(recipe.config.embedding ?? ""));
    this.vectors = [...Map.groupBy(onCpu, pretrainingOf).values()].map(([first]) => ({
      ...first!,
      label: `Pre-training ${pretrainingOf(first!)}`,
      order: { ...first!.order, vectorsOnly: true },
    }));
    for (const run of this.vectors) this.#busy.add(pretrainingOf(run));
  }

  /** If none would finish, the first is begun all the same: the next call goes on from its checkpoint. */
  next(now: number): QueuedRun | undefined {
    const free = this.#waiting.filter((run) => !this.#busy.has(pretrainingOf(run)));
    const fits = (run: QueuedRun): boolean => now + (this.#durations.get(kindOf(run)) ?? 0) <= this.deadline;
    const run = free.find(fits) ?? free[0] ?? this.#waiting[0];
    if (!run) return undefined;
    this.#waiting.splice(this.#waiting.indexOf(run), 1);
    if (!this.#made.has(pretrainingOf(run))) this.#busy.add(pretrainingOf(run));
    this.#starts.set(run, now);
    return run;
  }

  /** Notes the end of a run or of a making of vectors, well or badly. */
  ended(run: QueuedRun, now: number): void {
    const start = this.#starts.get(run), pretraining = pretrainingOf(run);
    // The time of a run that pre-trained too says little of the next one's.
    if (start !== undefined && this.#made.has(pretraining)) this.#durations.set(kindOf(run), now - start);
    this.#busy.delete(pretraining);
    this.#made.add(pretraining);
  }
}
