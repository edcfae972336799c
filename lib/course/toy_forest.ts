/** The ranker's boosted trees on plain arrays, with no sampling and no penalty, so that they can be matched by hand. */
import { LexnormError } from "../base/errors.ts";
import type { Monitor } from "../base/monitor.ts";
import { boost } from "../learn/boosting.ts";
import { forestSum } from "../learn/forest.ts";

/** A choice among rows. */
export interface ToyQuestion {
  /** The features of each candidate. */
  rows: number[][];
  /** The number of the right row, or -1 if none is right. */
  answer: number;
}

/** How a toy forest is grown. */
export interface ToyForestOptions {
  /** How many trees. */
  trees: number;
  /** The most splits between a tree's root and a leaf. */
  depth: number;
  /** What each tree's values are multiplied by; by default, 1. */
  rate?: number;
  /** For progress and Stop. */
  monitor?: Monitor;
}

/**
 * Fits boosted trees, and returns the score of a row: by all the trees, or by the first few. The rows of a question
 * share a softmax with "none of these", whose score is 0.
 *
 * ```ts
 * const scoreOf = await toyForest([{ rows: [[0], [1]], answer: 1 }], { trees: 5, depth: 1 });
 * console.assert(scoreOf([1]) > scoreOf([0]));
 * ```
 */
export async function toyForest(
  questions: readonly ToyQuestion[],
  { trees, depth, rate = 1, monitor }: ToyForestOptions,
): Promise<(row: readonly number[], trees?: number) => number> {
  const rows = questions.flatMap((question) => question.rows), width = rows[0]?.length;
  if (!width || !rows.every((row) => row.length === width && row.every(Number.isFinite))) {
    throw new LexnormError("A forest needs rows of finite numbers, all of one length.");
  }
  let end = 0;
  const runs = questions.map(({ rows: { length: size }, answer }) => ({
    start: (end += size) - size,
    size,
    answer,
  }));
  const values = Float32Array.from(rows.flat());
  const forest = await boost({ values, width }, runs, { trees, rate, maxDepth: depth, bins: 256, monitor });
  return (row, first = trees) => forestSum(forest, Float32Array.from(row), 0, 0, Math.min(first, trees));
}
