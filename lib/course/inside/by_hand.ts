/** The layers that notebook 02 writes out, for the later notebooks that work through a network by hand. */
import { sum } from "../../base/collections.ts";
import { LexnormError } from "../../base/errors.ts";
import { arithmetic } from "../arithmetic.ts";
import type { GateWeights, GruWeights } from "../toy_tagger.ts";
import type { LinearWeights } from "./weights.ts";

/** Layers on plain arrays. */
export interface ByHand {
  /** `x · A + b`. */
  dense(x: number[], layer: LinearWeights): number[];
  /** Turns scores into shares that add up to 1. */
  softmax(scores: number[]): number[];
  /** The state of a GRU after each vector, starting from zeros. */
  walk(vectors: number[][], weights: GruWeights): number[][];
  /** Throws unless two vectors, or two matrices, agree as nearly as the library's 32-bit numbers can. */
  assertSame(ours: ArrayLike<number> | number[][], theirs: ArrayLike<number> | number[][]): void;
}

const TOLERANCE = 1e-3;

const { add, scale, sigmoid, times } = arithmetic;

function softmax(scores: number[]): number[] {
  const top = Math.max(...scores), powers = scores.map((score) => Math.exp(score - top)), total = sum(powers);
  return powers.map((power) => power / total);
}

function step(
  x: number[],
  h: number[],
  { reset, update, candidate: { U, W, bU, bW } }: GruWeights,
): number[] {
  const gate = ({ U, W, bU, bW }: GateWeights): number[] =>
    add(times(x, U), times(h, W), bU, bW).map(sigmoid);
  const r = gate(reset), z = gate(update), recalled = scale(r, add(times(h, W), bW));
  return add(times(x, U), bU, recalled).map((value, i) => (1 - z[i]!) * Math.tanh(value) + z[i]! * h[i]!);
}

function walk(vectors: number[][], weights: GruWeights): number[][] {
  let state = weights.update.bW.map(() => 0);
  return vectors.map((vector) => state = step(vector, state, weights));
}

const assertSame: ByHand["assertSame"] = (ours, theirs) => {
  const [a, b] = [ours, theirs].map((values) => Array.from<number | number[]>(values).flat()) as [
    number[],
    number[],
  ];
  if (a.length !== b.length) {
    throw new LexnormError(`Ours has ${a.length} numbers, and the library's has ${b.length}.`);
  }
  const i = a.findIndex((value, i) => !(Math.abs(value - b[i]!) <= TOLERANCE));
  if (i >= 0) throw new LexnormError(`Our number ${i} is ${a[i]}, and the library's is ${b[i]}.`);
};

/**
 * The layers, to take by name.
 *
 * ```ts
 * const { assertSame, dense } = byHand;
 * assertSame(dense([1, 2], { A: [[1, 0], [1, 1]], b: [0, 5] }), [3, 7]);
 * ```
 */
export const byHand: ByHand = { dense: (x, { A, b }) => add(times(x, A), b), softmax, walk, assertSame };
