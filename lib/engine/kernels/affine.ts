import { type Tensor, type Tensor1D, type Tensor2D, tf } from "../tf.ts";
import { defineKernel, expectShape } from "./kernel.ts";

const kernel = defineKernel<{ x: Tensor2D; weights: Tensor2D; bias: Tensor1D }>(
  "Affine",
  ({ x, weights, bias }) => [tf.add(tf.matMul(x, weights), bias)],
  {
    inputsToSave: ["x", "weights"],
    gradFunc: (dy, [x, weights]) => ({
      x: () => tf.matMul(dy as Tensor, weights!, false, true),
      weights: () => tf.matMul(x!, dy as Tensor, true, false),
      bias: () => tf.sum(dy as Tensor, 0),
    }),
  },
);

/** `x · weights + bias`, for `x` [rows, inputs], `weights` [inputs, outputs] and `bias` [outputs]. */
export function affine(x: Tensor2D, weights: Tensor2D, bias: Tensor1D): Tensor2D {
  expectShape("weights", weights, [x.shape[1], bias.size]);
  expectShape("rows", x, [x.shape[0], weights.shape[0]]);
  return kernel({ x, weights, bias }, {})[0] as Tensor2D;
}
