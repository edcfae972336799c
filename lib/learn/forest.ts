import type { BinnedRows } from "./bins.ts";
import type { TreeNode } from "./tree.ts";

/** Trees laid end to end in typed arrays. It reads raw feature values, and can be stored as it is. */
export interface Forest {
  /** Each tree's first node. */
  readonly roots: Int32Array;
  /** The column that each node asks about, or -1 at a leaf. */
  readonly features: Int16Array;
  /** A split's threshold, or a leaf's value. */
  readonly values: Float32Array;
  /** The child for values up to the threshold; the other child follows it. */
  readonly lefts: Int32Array;
  /** What each node would give if it were a leaf. Only explanations read it. */
  readonly expectations?: Float32Array;
}

/** Packs trees that were grown on `data`, multiplying their leaves by `scale`. */
export function forestOf(trees: readonly TreeNode[][], { edges }: BinnedRows, scale = 1): Forest {
  const roots = new Int32Array(trees.length), nodes = trees.flat();
  for (let t = 1; t < trees.length; t++) roots[t] = roots[t - 1]! + trees[t - 1]!.length;
  return {
    roots,
    features: Int16Array.from(nodes, ({ feature }) => feature),
    values: Float32Array.from(
      nodes,
      ({ feature, bin, value }) => feature < 0 ? value * scale : edges[feature]![bin]!,
    ),
    lefts: Int32Array.from(trees.flatMap((tree, t) => tree.map(({ left }) => roots[t]! + left))),
  };
}

/** The sum of the leaves that the row starting at `rows[offset]` falls in, over the trees from `from` up to `to`. */
export function forestSum(
  { roots, features, values, lefts }: Forest,
  rows: Float32Array,
  offset = 0,
  from = 0,
  to: number = roots.length,
): number {
  let total = 0;
  // Each step waits for a load from memory, so two trees are walked side by side.
  for (let tree = from; tree < to; tree += 2) {
    const paired = tree + 1 < to;
    let a = roots[tree]!, b = paired ? roots[tree + 1]! : a, byA = features[a]!, byB = features[b]!;
    while (byA >= 0 || byB >= 0) {
      if (byA >= 0) byA = features[a = lefts[a]! + +(rows[offset + byA]! > values[a]!)]!;
      if (byB >= 0) byB = features[b = lefts[b]! + +(rows[offset + byB]! > values[b]!)]!;
    }
    total += values[a]!;
    if (paired) total += values[b]!;
  }
  return total;
}
