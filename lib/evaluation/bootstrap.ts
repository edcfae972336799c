import { quantile, range } from "../base/collections.ts";
import { randomStream } from "../base/random.ts";
import type { LabelledDocument } from "../data/document.ts";
import { addTallies, type Metric, metricValue, type ScoreOptions, scoresOf, tallies } from "./metrics.ts";

export interface Interval {
  low: number;
  high: number;
}

export interface BootstrapOptions extends ScoreOptions {
  resamples?: number;
  seed?: number;
}

/**
 * A 95% interval for each metric: its middle range over test sets redrawn, with replacement, from the documents.
 *
 * ```ts
 * const sample = await loadDataset("sample");
 * const lookup = await trainModel(sample, { system: "lookup" });
 * console.log(bootstrapIntervals(sample.test, await lookup.predict(sample.test)).paper);
 * ```
 */
export function bootstrapIntervals(
  gold: readonly LabelledDocument[],
  predicted: readonly LabelledDocument[],
  { resamples = 1000, seed = 0, ...options }: BootstrapOptions = {},
): Record<Metric, Interval> {
  const parts = tallies(gold, predicted, options), random = randomStream(seed, "bootstrap");
  const redrawn = range(resamples).map(() =>
    scoresOf(addTallies(parts.map(() => parts[Math.floor(random() * parts.length)]!)))
  );
  const interval = (metric: Metric): Interval => {
    const values = redrawn.map((scores) => metricValue(scores, metric));
    return { low: quantile(values, 0.025), high: quantile(values, 0.975) };
  };
  return { wnut: interval("wnut"), paper: interval("paper"), err: interval("err") };
}
