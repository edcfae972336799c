import { type Tensor, type Tensor1D, type Tensor2D, tf } from "../tf.ts";
import { defineKernel } from "./kernel.ts";

const kernel = defineKernel<{ x: Tensor2D; ids: Tensor1D }>("TakeRows", ({ x, ids }) => [tf.gather(x, ids)], {
  inputsToSave: ["x", "ids"],
  gradFunc: (dy, [x, ids]) => ({ x: () => tf.scatterND(tf.reshape(ids!, [-1, 1]), dy as Tensor, x!.shape) }),
});

/** The rows of `x` with these ids, which may repeat. Unlike `tf.gather`, its gradient is one op on every backend. */
export function takeRows(x: Tensor2D, ids: ArrayLike<number>): Tensor2D {
  return kernel({ x, ids: tf.tensor1d(Int32Array.from(ids), "int32") }, {})[0] as Tensor2D;
}
