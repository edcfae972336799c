/**
 * The optimisers' updates. Each returns the new weights and moments, or nothing if it wrote them in place.
 */
import { type Scalar, type Tensor, type Tensor1D, tf } from "../tf.ts";
import { defineKernel } from "./kernel.ts";

export type UpdateInputs = {
  weights: Tensor;
  gradient: Tensor;
  /** Empty, or for each row of a table the row of `gradient` that belongs to it; -1 where its gradient is zero. */
  slots: Tensor1D;
  /** What the gradient is multiplied by, to clip it. */
  scale: Scalar;
};

function fullGradient({ gradient, slots, scale }: UpdateInputs): Tensor {
  const scaled = tf.mul(gradient, scale);
  if (slots.size === 0) return scaled;
  return tf.gather(tf.pad(scaled, [[1, 0], [0, 0]]), tf.add<Tensor1D>(slots, tf.scalar(1, "int32")));
}

export const momentumUpdate = defineKernel<
  UpdateInputs & { velocity: Tensor },
  { rate: number; momentum: number }
>(
  "MomentumUpdate",
  (inputs, { rate, momentum }) => {
    const velocity = tf.add(tf.mul(inputs.velocity, momentum), fullGradient(inputs));
    return [tf.sub(inputs.weights, tf.mul(velocity, rate)), velocity];
  },
);

/** `rate` and `epsilon` include the corrections for the moments' start at zero. */
export const adamUpdate = defineKernel<
  UpdateInputs & { mean: Tensor; square: Tensor },
  { rate: number; beta1: number; beta2: number; epsilon: number }
>("AdamUpdate", (inputs, { rate, beta1, beta2, epsilon }) => {
  const gradient = fullGradient(inputs);
  const mean = tf.add(tf.mul(inputs.mean, beta1), tf.mul(gradient, 1 - beta1));
  const square = tf.add(tf.mul(inputs.square, beta2), tf.mul(tf.square(gradient), 1 - beta2));
  return [tf.sub(inputs.weights, tf.div(tf.mul(mean, rate), tf.add(tf.sqrt(square), epsilon))), mean, square];
});

/** The factor, at most 1, that brings the length of all the gradients together within `clip`. */
export const clipScale = defineKernel<Record<string, Tensor>, { clip: number }>(
  "ClipScale",
  (gradients, { clip }) => {
    const norm = tf.sqrt(tf.addN(Object.values(gradients).map((gradient) => tf.sum(tf.square(gradient)))));
    return [tf.minimum(1, tf.div(clip, tf.add(norm, 1e-6)))];
  },
);
