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

/**
 * A forest laid out for speed. A node is four numbers side by side: its column, its threshold, where its first child
 * starts, and its value. A leaf is its own child, so a walk takes a fixed number of steps and never has to guess.
 */
interface Packed {
  readonly ints: Int32Array;
  /** The same memory. */
  readonly floats: Float32Array;
  readonly roots: Int32Array;
  readonly depths: Int32Array;
}

const packings = new WeakMap<Forest, Packed>();

function pack({ roots, features, values, lefts }: Forest): Packed {
  const ints = new Int32Array(4 * features.length), floats = new Float32Array(ints.buffer);
  const heights = new Int32Array(features.length);
  for (let node = features.length - 1; node >= 0; node--) {
    const isLeaf = features[node]! < 0, left = lefts[node]!;
    ints[4 * node] = isLeaf ? 0 : features[node]!;
    floats[4 * node + 1] = isLeaf ? Infinity : values[node]!;
    ints[4 * node + 2] = 4 * (isLeaf ? node : left);
    floats[4 * node + 3] = values[node]!;
    if (!isLeaf) heights[node] = 1 + Math.max(heights[left]!, heights[left + 1]!);
  }
  return { ints, floats, roots: roots.map((root) => 4 * root), depths: roots.map((root) => heights[root]!) };
}

/** The sum of the leaves that the row starting at `rows[offset]` falls in, over the trees from `from` up to `to`. */
export function forestSum(
  forest: Forest,
  rows: Float32Array,
  offset = 0,
  from = 0,
  to: number = forest.roots.length,
): number {
  const { ints, floats, roots, depths } = packings.getOrInsertComputed(forest, pack);
  let total = 0, tree = from;
  // Each step waits for a load from memory, so five trees are walked side by side.
  for (; tree + 5 <= to; tree += 5) {
    let a = roots[tree]!,
      b = roots[tree + 1]!,
      c = roots[tree + 2]!,
      d = roots[tree + 3]!,
      e = roots[tree + 4]!;
    let steps = Math.max(
      depths[tree]!,
      depths[tree + 1]!,
      depths[tree + 2]!,
      depths[tree + 3]!,
      depths[tree + 4]!,
    );
    for (; steps > 0; steps--) {
      a = ints[a + 2]! + (+(rows[offset + ints[a]!]! > floats[a + 1]!) << 2);
      b = ints[b + 2]! + (+(rows[offset + ints[b]!]! > floats[b + 1]!) << 2);
      c = ints[c + 2]! + (+(rows[offset + ints[c]!]! > floats[c + 1]!) << 2);
      d = ints[d + 2]! + (+(rows[offset + ints[d]!]! > floats[d + 1]!) << 2);
      e = ints[e + 2]! + (+(rows[offset + ints[e]!]! > floats[e + 1]!) << 2);
    }
    total = total + floats[a + 3]! + floats[b + 3]! + floats[c + 3]! + floats[d + 3]! + floats[e + 3]!;
  }
  for (; tree < to; tree++) {
    let a = roots[tree]!;
    while (ints[a + 2] !== a) a = ints[a + 2]! + (+(rows[offset + ints[a]!]! > floats[a + 1]!) << 2);
    total += floats[a + 3]!;
  }
  return total;
}
