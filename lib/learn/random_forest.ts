/** A random forest for two classes (Breiman 2001). `forestSum` of a row gives the chance that it is positive. */
import { sum } from "../base/collections.ts";
import { type Monitor, tick } from "../base/monitor.ts";
import { randomStream } from "../base/random.ts";
import { binRows, type FeatureRows } from "./bins.ts";
import { type Forest, forestOf } from "./forest.ts";
import { growTree, type TreeNode } from "./tree.ts";

export interface RandomForestOptions {
  trees: number;
  /** The least weight in a leaf, where the mean row weighs 1. */
  minLeaf?: number;
  seed?: number;
  monitor?: Monitor;
}

/**
 * Grows each tree on a bootstrap sample, choosing each split by Gini impurity among the square root of the features.
 * The two classes weigh the same in total, as with scikit-learn's `class_weight="balanced"`.
 */
export async function trainRandomForest(
  rows: FeatureRows,
  positive: readonly boolean[],
  { trees, minLeaf = 1e-3, seed = 0, monitor = {} }: RandomForestOptions,
): Promise<Forest> {
  const data = await binRows(rows, undefined, monitor),
    size = positive.length,
    positives = sum(positive.map(Number));
  const classWeights = [size / 2 / (size - positives), size / 2 / positives];
  const grown: TreeNode[][] = [];
  while (grown.length < trees) {
    const random = randomStream(seed, "random forest", grown.length);
    const weights = new Float32Array(size), gradients = new Float32Array(size), drawn: number[] = [];
    for (let draw = 0; draw < size; draw++) {
      const row = Math.floor(random() * size);
      if (weights[row] === 0) drawn.push(row);
      weights[row]! += classWeights[+positive[row]!]!;
      if (positive[row]) gradients[row] = -weights[row]!;
    }
    const perSplit = { count: Math.round(Math.sqrt(rows.width)), random };
    const targets = { rows: Int32Array.from(drawn).sort(), gradients, weights };
    grown.push(growTree(data, targets, { minWeight: minLeaf, perSplit }));
    await tick(monitor, { task: "Growing the forest", done: grown.length, total: trees, unit: "trees" });
  }
  return forestOf(grown, data, 1 / trees);
}
