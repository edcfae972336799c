import { mean, quantile, range } from "../base/collections.ts";
import { LexnormError } from "../base/errors.ts";
import { randomStream } from "../base/random.ts";
import type { LabelledDocument } from "../data/document.ts";
import type { BootstrapOptions, Interval } from "./bootstrap.ts";
import { addTallies, type Metric, metricValue, scoresOf, tallies, type Tally } from "./metrics.ts";

/** By how much one system's score is above another's, with a 95% interval. */
export interface PairedDifference extends Interval {
  /** The first system's score less the second's. */
  difference: number;
  /** Two-sided, for there being no difference. It is never under 2 / (resamples + 1). */
  p: number;
}

/** A system's predictions of the same documents, once for each seed that it was trained with. */
export type SeededPredictions = readonly (readonly LabelledDocument[])[];

/**
 * The paired bootstrap: both systems are scored on the same redrawn test sets, so that what makes a document hard for
 * both cancels out. Each system's seeds are redrawn too, and its score is their mean.
 *
 * ```ts
 * const gold = [{ tokens: ["ee"], labels: ["employee"] }], idle = [{ tokens: ["ee"], labels: ["ee"] }];
 * console.assert(pairedDifference(gold, [gold], [idle]).difference === 1);
 * ```
 */
export function pairedDifference(
  gold: readonly LabelledDocument[],
  first: SeededPredictions,
  second: SeededPredictions,
  { metric = "paper", resamples = 1000, seed = 0, ...options }: BootstrapOptions & { metric?: Metric } = {},
): PairedDifference {
  if (first.length === 0 || second.length === 0) {
    throw new LexnormError("A paired test needs at least one list of predictions from each system.");
  }
  const [a, b] = [first, second].map((seeds) =>
    seeds.map((predicted) => tallies(gold, predicted, options))
  ) as [Tally[][], Tally[][]];
  const scoreOn = (documents: readonly number[], seeds: readonly Tally[][]): number =>
    mean(seeds.map((parts) => metricValue(scoresOf(addTallies(documents.map((d) => parts[d]!))), metric)));

  const all = range(gold.length), random = randomStream(seed, "paired bootstrap");
  const redraw = <T>(items: readonly T[]): T[] =>
    items.map(() => items[Math.floor(random() * items.length)]!);
  const gaps = range(resamples).map(() => {
    const documents = redraw(all);
    return scoreOn(documents, redraw(a)) - scoreOn(documents, redraw(b));
  });
  const tail = Math.min(gaps.filter((gap) => gap <= 0).length, gaps.filter((gap) => gap >= 0).length);
  return {
    difference: scoreOn(all, a) - scoreOn(all, b),
    low: quantile(gaps, 0.025),
    high: quantile(gaps, 0.975),
    p: Math.min(1, 2 * (tail + 1) / (resamples + 1)),
  };
}
