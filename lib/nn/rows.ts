import { affine } from "../engine/kernels/affine.ts";
import { takeRows } from "../engine/kernels/take_rows.ts";
import type { Tensor1D, Tensor2D } from "../engine/tf.ts";

/** A matrix with one row for each token, which need not be held as one: rows may be shared, or sparse. */
export interface Rows {
  /** `rows · weights + bias`, by the cheapest route. */
  project(weights: Tensor2D, bias: Tensor1D): Tensor2D;
  /** The whole matrix, [tokens, width]. */
  dense(): Tensor2D;
}

export function denseRows(matrix: Tensor2D): Rows {
  return { project: (weights, bias) => affine(matrix, weights, bias), dense: () => matrix };
}

/** Token `i` has row `ids[i]` of `distinct`. Each distinct row is projected once, however often it is used. */
export function sharedRows(distinct: Rows, ids: ArrayLike<number>): Rows {
  return {
    project: (weights, bias) => takeRows(distinct.project(weights, bias), ids),
    dense: () => takeRows(distinct.dense(), ids),
  };
}
