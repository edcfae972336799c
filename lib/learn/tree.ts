/** Grows one regression tree from histograms of gradients, as LightGBM does. */
import { range } from "../base/collections.ts";
import { type Random, shuffled } from "../base/random.ts";
import type { BinnedRows } from "./bins.ts";

/** A leaf if `feature` is -1. Otherwise rows in bins up to `bin` go to node `left`, and the others to `left + 1`. */
export interface TreeNode {
  feature: number;
  bin: number;
  left: number;
  value: number;
}

/**
 * What a tree fits. A leaf's value is `-sum(gradients) / (sum(weights) + l2)`: with second derivatives as weights
 * that is a Newton step, and with `-weight * label` as gradients it is a weighted mean, split by Gini impurity.
 */
export interface Targets {
  /** The rows to learn from. They are reordered in place. */
  readonly rows: Int32Array;
  /** Indexed by row, as `weights` is. */
  readonly gradients: Float32Array;
  readonly weights: Float32Array;
}

export interface TreeOptions {
  /** The leaf that gains most is split first. By default there is no limit. */
  maxLeaves?: number;
  maxDepth?: number;
  /** The least weight in a leaf. */
  minWeight?: number;
  l2?: number;
  /** The features that this tree may use; by default all. */
  features?: readonly number[];
  /** Has each split choose among `count` features, drawn afresh from those that can split it, as a random forest does. */
  perSplit?: { count: number; random: Random };
}

interface Split {
  gain: number;
  feature: number;
  bin: number;
  gradient: number;
  weight: number;
}

/** A leaf while it grows: its part of the rows, their sums, and those sums for each bin of each feature. */
interface Leaf {
  node: number;
  depth: number;
  from: number;
  to: number;
  gradient: number;
  weight: number;
  histogram: Float64Array;
}

const MIN_GAIN = 1e-9;

/** The nodes of the tree, the root first. */
export function growTree(data: BinnedRows, targets: Targets, options: TreeOptions = {}): TreeNode[] {
  return new Grower(data, targets, options).grow();
}

/** The value of the leaf that a binned row falls in. */
export function leafValue(tree: readonly TreeNode[], { codes, width }: BinnedRows, row: number): number {
  let node = tree[0]!;
  while (node.feature >= 0) node = tree[node.left + +(codes[row * width + node.feature]! > node.bin)]!;
  return node.value;
}

class Grower {
  private readonly nodes: TreeNode[] = [];
  private readonly open: (Leaf & { split: Split })[] = [];
  private readonly spare: Float64Array[] = [];
  private readonly features: Int32Array;
  /** Where each feature's bins start in a histogram, which holds a gradient and a weight for each bin. */
  private readonly offsets: Int32Array;
  private readonly l2: number;

  constructor(
    private readonly data: BinnedRows,
    private readonly targets: Targets,
    private readonly options: TreeOptions,
  ) {
    this.l2 = options.l2 ?? 0;
    this.features = Int32Array.from(options.features ?? range(data.width));
    this.offsets = new Int32Array(this.features.length + 1);
    this.features.forEach((f, i) => this.offsets[i + 1] = this.offsets[i]! + 2 * (data.edges[f]!.length + 1));
  }

  grow(): TreeNode[] {
    const { rows, gradients, weights } = this.targets, { maxLeaves = Infinity } = this.options;
    let gradient = 0, weight = 0;
    for (let i = 0; i < rows.length; i++) {
      gradient += gradients[rows[i]!]!;
      weight += weights[rows[i]!]!;
    }
    const histogram = this.histogram(0, rows.length);
    this.addLeaf({ node: 0, depth: 0, from: 0, to: rows.length, gradient, weight, histogram });
    for (let leaves = 1; leaves < maxLeaves && this.open.length > 0; leaves++) {
      // With no limit the order is free, and going depth first keeps few histograms alive.
      const next = maxLeaves === Infinity
        ? this.open.length - 1
        : this.open.reduce((best, { split }, i) => split.gain > this.open[best]!.split.gain ? i : best, 0);
      const leaf = this.open.splice(next, 1)[0]!;
      this.divide(leaf, leaf.split);
    }
    return this.nodes;
  }

  private addLeaf(leaf: Leaf): void {
    const value = leaf.weight > 0 ? -leaf.gradient / (leaf.weight + this.l2) : 0;
    this.nodes.push({ feature: -1, bin: 0, left: 0, value });
    const splittable = leaf.to - leaf.from > 1 && leaf.depth < (this.options.maxDepth ?? Infinity);
    const split = splittable ? this.bestSplit(leaf) : undefined;
    if (split) this.open.push({ ...leaf, split });
    else this.spare.push(leaf.histogram);
  }

  private divide(leaf: Leaf, { feature, bin, gradient, weight }: Split): void {
    const { from, to } = leaf, left = this.nodes.length, depth = leaf.depth + 1;
    Object.assign(this.nodes[leaf.node]!, { feature, bin, left });
    const middle = this.partition(from, to, feature, bin), leftIsSmaller = middle - from < to - middle;
    // Only the smaller side is counted: the larger is what remains of the parent.
    const small = leftIsSmaller ? this.histogram(from, middle) : this.histogram(middle, to);
    const large = leaf.histogram;
    for (let i = 0; i < large.length; i++) large[i]! -= small[i]!;
    const [first, second] = leftIsSmaller ? [small, large] : [large, small];
    this.addLeaf({ node: left, depth, from, to: middle, gradient, weight, histogram: first });
    const rest = { gradient: leaf.gradient - gradient, weight: leaf.weight - weight };
    this.addLeaf({ node: left + 1, depth, from: middle, to, ...rest, histogram: second });
  }

  private partition(from: number, to: number, feature: number, bin: number): number {
    const { rows } = this.targets, { codes, width } = this.data;
    let middle = from;
    for (let i = from; i < to; i++) {
      const row = rows[i]!;
      if (codes[row * width + feature]! > bin) continue;
      rows[i] = rows[middle]!;
      rows[middle++] = row;
    }
    return middle;
  }

  private histogram(from: number, to: number): Float64Array {
    const { features, offsets } = this, { rows, gradients, weights } = this.targets;
    const { codes, width } = this.data;
    const sums = this.spare.pop()?.fill(0) ?? new Float64Array(offsets.at(-1)!);
    for (let i = from; i < to; i++) {
      const row = rows[i]!, start = row * width, gradient = gradients[row]!, weight = weights[row]!;
      for (let f = 0; f < features.length; f++) {
        const at = offsets[f]! + 2 * codes[start + features[f]!]!;
        sums[at]! += gradient;
        sums[at + 1]! += weight;
      }
    }
    return sums;
  }

  private bestSplit({ histogram, gradient: allGradient, weight: allWeight }: Leaf): Split | undefined {
    const { features, offsets, l2 } = this, { minWeight = 1e-3, perSplit } = this.options;
    const order = perSplit && shuffled(range(features.length), perSplit.random);
    const unsplit = allGradient * allGradient / (allWeight + l2);
    let best: Split | undefined, bestGain = MIN_GAIN, toTry = perSplit?.count ?? Infinity;
    for (let i = 0; i < features.length && toTry > 0; i++) {
      const f = order ? order[i]! : i, start = offsets[f]!, end = offsets[f + 1]! - 2;
      let gradient = 0, weight = 0, tried = 0;
      for (let at = start; at < end; at += 2) {
        if (histogram[at + 1] === 0) continue;
        gradient += histogram[at]!;
        weight += histogram[at + 1]!;
        if (weight < minWeight) continue;
        if (allWeight - weight < minWeight) break;
        tried = 1;
        const rest = allGradient - gradient;
        const gain = gradient * gradient / (weight + l2) + rest * rest / (allWeight - weight + l2) - unsplit;
        if (gain <= bestGain) continue;
        bestGain = gain;
        best = { gain, feature: features[f]!, bin: (at - start) / 2, gradient, weight };
      }
      toTry -= tried;
    }
    return best;
  }
}
