/** Training and prediction, in tokens a second, beside PyTorch. */
import { range, sum } from "../base/collections.ts";
import type { Progress } from "../base/monitor.ts";
import { loadDataset } from "../data/dataset.ts";
import { threadCount } from "../engine/hardware.ts";
import type { Model } from "../models/model.ts";
import type { RecipeOptions } from "../models/recipe.ts";
import { trainModel } from "../models/train.ts";
import { type BenchContext, type Benchmark, type BenchRow, converse, median } from "./benchmark.ts";
import { torchJob } from "./torch_job.ts";

const TURNS = 6;

/** Turns in tokens a second. PyTorch takes each one with one thread and with all, and is given its better median. */
class Turns {
  readonly #ours: number[] = [];
  readonly #peer = new Map([1, threadCount()].map((threads) => [threads, [] as number[]]));
  #version = "";

  constructor(private readonly peer: ReturnType<typeof converse>) {}

  async add(tokens: number, milliseconds: number, work: { steps?: number[] }): Promise<void> {
    this.#ours.push(1000 * tokens / milliseconds);
    for (const [threads, speeds] of this.#peer) {
      const { seconds, version } = await this.peer.ask<{ seconds: number; version: string }>({
        ...work,
        threads,
      });
      speeds.push(tokens / seconds);
      this.#version = version;
    }
  }

  /** Each side's first turn is its warm-up. */
  row(name: string): BenchRow {
    const speeds = [...this.#peer].map(([threads, speeds]) => ({ threads, speed: median(speeds.slice(1)) }));
    const { threads, speed } = speeds.sort((a, b) => b.speed - a.speed)[0]!;
    const peerName = `PyTorch ${this.#version}, ${threads} thread${threads > 1 ? "s" : ""}`;
    return { name, unit: "tokens/s", ours: median(this.#ours.slice(1)), peer: speed, peerName };
  }
}

/** An ordinary training, which pauses at its progress reports while PyTorch takes the same steps. */
async function race(
  [name, predictName]: readonly string[],
  request: RecipeOptions,
  context: BenchContext,
): Promise<BenchRow[]> {
  const { monitor, backend } = context, dataset = await loadDataset("twitter", { monitor });
  const { command, tokens } = await torchJob(dataset, [request], context);
  using peer = converse(command);
  const training = new Turns(peer), prediction = new Turns(peer);
  let last = { done: 0, time: performance.now() };
  const progress = async ({ done, total, unit }: Progress): Promise<void> => {
    if (unit !== "steps" || done - last.done < Math.floor(total / (TURNS + 1))) return;
    await training.add(sum(tokens.slice(last.done, done)), performance.now() - last.time, {
      steps: [last.done, done],
    });
    await monitor.progress?.({ task: name!, done, total, unit });
    last = { done, time: performance.now() };
  };
  using model: Model = await trainModel(dataset, { ...request, backend, monitor: { ...monitor, progress } });
  if (!predictName) return [training.row(name!)];
  for (const _turn of range(TURNS)) {
    const started = performance.now();
    await model.predict(dataset.test);
    await prediction.add(
      sum(dataset.test.map(({ tokens }) => tokens.length)),
      performance.now() - started,
      {},
    );
  }
  return [training.row(name!), prediction.row(predictName)];
}

const racing = (names: string[], request: RecipeOptions): Benchmark => ({
  names,
  run: (context) => race(names, request, context),
});

export const TRAINING_BENCHMARKS: readonly Benchmark[] = [
  racing(["train-cpu", "predict-cpu"], { preset: "cpu", settings: { epochs: 3, batch: 80 } }),
  racing(["train-paper"], { preset: "paper", settings: { epochs: 1, patience: 0 } }),
  racing(["train-many-labels"], { preset: "cpu", settings: { epochs: 1, batch: 80, self: false } }),
];
