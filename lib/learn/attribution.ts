/** Shares a forest's sum among the features, by following a row's path down each tree (Saabas's method). */
import type { Forest } from "./forest.ts";

export interface Attribution {
  /** What the trees give before they have asked anything. */
  baseline: number;
  /** For each feature, what the answers to questions about it added. With the baseline, they add up to the sum. */
  contributions: Float64Array;
}

const estimated = new WeakMap<Forest, Float32Array>();

/** What each node would give if it were a leaf. Where a forest has not stored that, it is the mean of its two children. */
function expectationsOf(forest: Forest): Float32Array {
  const known = forest.expectations ?? estimated.get(forest), { features, values, lefts } = forest;
  if (known) return known;
  const expectations = values.slice();
  // Children come after their parent.
  for (let node = values.length - 1; node >= 0; node--) {
    const left = lefts[node]!;
    if (features[node]! >= 0) expectations[node] = (expectations[left]! + expectations[left + 1]!) / 2;
  }
  estimated.set(forest, expectations);
  return expectations;
}

/** Each step down a tree changes what is expected of it, and the feature that decided the step is given the change. */
export function attribute(forest: Forest, row: Float32Array): Attribution {
  const { roots, features, values, lefts } = forest, expectations = expectationsOf(forest);
  const contributions = new Float64Array(row.length);
  let baseline = 0;
  for (let node of roots) {
    baseline += expectations[node]!;
    for (let asked = features[node]!; asked >= 0; asked = features[node]!) {
      const child = lefts[node]! + +(row[asked]! > values[node]!);
      contributions[asked]! += expectations[child]! - expectations[node]!;
      node = child;
    }
  }
  return { baseline, contributions };
}
