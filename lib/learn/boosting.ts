/**
 * Gradient-boosted trees that choose among rows. The rows of one question share a softmax with "none of these",
 * whose score is 0. With one row to a question, that is ordinary logistic boosting.
 */
import { range } from "../base/collections.ts";
import { type Monitor, tick } from "../base/monitor.ts";
import { randomStream, shuffled } from "../base/random.ts";
import { binRows, type FeatureRows } from "./bins.ts";
import { type Forest, forestOf } from "./forest.ts";
import { growTree, leafValue, type TreeNode, type TreeOptions } from "./tree.ts";

/** A run of rows, of which at most one is right. */
export interface Question {
  readonly start: number;
  readonly size: number;
  /** Counted from `start`; -1 if no row is right. */
  readonly answer: number;
}

export interface BoostOptions extends Pick<TreeOptions, "maxLeaves" | "maxDepth" | "minWeight" | "l2"> {
  trees: number;
  rate: number;
  bins?: number;
  /** The share of the features that each tree may use. */
  featureShare?: number;
  /** A row whose gradient is smaller than this is sampled in proportion, and weighted up to match. */
  sampleBelow?: number;
  /** A feature whose value is the score that a row starts from. The forest then gives only what is added to it. */
  prior?: number;
  seed?: number;
  monitor?: Monitor;
}

/** Turns `size` scores from `start` into probabilities, in place. What they lack of 1 belongs to "none of these". */
export function softmaxOrNone(scores: Float64Array, start = 0, size: number = scores.length): Float64Array {
  let top = 0;
  for (let i = start; i < start + size; i++) top = Math.max(top, scores[i]!);
  let total = Math.exp(-top);
  for (let i = start; i < start + size; i++) total += scores[i] = Math.exp(scores[i]! - top);
  for (let i = start; i < start + size; i++) scores[i]! /= total;
  return scores;
}

/** Fits trees whose sum, through {@link softmaxOrNone}, answers the questions. Rows outside them are not learned from. */
export async function boost(
  rows: FeatureRows,
  questions: readonly Question[],
  { trees, rate, bins, featureShare = 1, sampleBelow = 0, prior, seed = 0, monitor = {}, ...limits }:
    BoostOptions,
): Promise<Forest> {
  const data = await binRows(rows, bins, monitor), count = rows.values.length / rows.width;
  const varying = range(rows.width).filter((feature) => data.edges[feature]!.length > 0);
  const scores = new Float64Array(count), chances = new Float64Array(count), sampled = new Int32Array(count);
  const gradients = new Float32Array(count), weights = new Float32Array(count);
  const random = randomStream(seed, "boosting"), grown: TreeNode[][] = [];

  if (prior !== undefined) scores.forEach((_, row) => scores[row] = rows.values[row * rows.width + prior]!);

  const sample = (): Int32Array => {
    let taken = 0;
    chances.set(scores);
    for (const { start, size, answer } of questions) {
      softmaxOrNone(chances, start, size);
      for (let row = start; row < start + size; row++) {
        const chance = chances[row]!, gradient = chance - +(row - start === answer);
        const share = Math.abs(gradient) < sampleBelow ? Math.abs(gradient) / sampleBelow : 1;
        if (share < 1 && random() >= share) continue;
        gradients[row] = gradient / share;
        weights[row] = Math.max(chance * (1 - chance), 1e-12) / share;
        sampled[taken++] = row;
      }
    }
    return sampled.subarray(0, taken);
  };
  const add = (tree: TreeNode[]): void => {
    for (const { start, size } of questions) {
      for (let row = start; row < start + size; row++) scores[row]! += rate * leafValue(tree, data, row);
    }
    grown.push(tree);
  };

  while (grown.length < trees) {
    const features = shuffled(varying, random).slice(0, Math.ceil(varying.length * featureShare));
    features.sort((a, b) => a - b);
    add(growTree(data, { rows: sample(), gradients, weights }, { ...limits, features }));
    await tick(monitor, { task: "Growing trees", done: grown.length, total: trees, unit: "trees" });
  }
  const expectations = Float32Array.from(grown.flat(), ({ value }) => value * rate);
  return { ...forestOf(grown, data, rate), expectations };
}
