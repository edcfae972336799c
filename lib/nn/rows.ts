import type { Tensor1D, Tensor2D } from "../engine/tf.ts";

/** A matrix with one row for each token, which need not be held as one: rows may be shared, or sparse. */
export interface Rows {
  /** `rows · weights + bias`, by the cheapest route. */
  project(weights: Tensor2D, bias: Tensor1D): Tensor2D;
  dense(): Tensor2D;
}
