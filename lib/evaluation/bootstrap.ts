import { quantile, range } from "../base/collections.ts";
import { randomStream } from "../base/random.ts";
import type { LabelledDocument } from "../data/document.ts";
import { addTallies, type Metric, metricValue, type ScoreOptions, scoresOf, tallies } from "./metrics.ts";

/** The range that a score is likely to lie in. */
export interface Interval {
  /** Its lower end. */
  low: number;
  /** Its upper end. */
  high: number;
}

/** How the documents are redrawn and scored. */
export interface BootstrapOptions extends ScoreOptions {
  /** How many times they are redrawn. */
  resamples?: number;
  /** Decides the draws. */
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
