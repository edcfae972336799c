import type * as Core from "@tensorflow/tfjs-core";

export type { Scalar, Tensor, Tensor1D, Tensor2D, Tensor3D, Variable } from "@tensorflow/tfjs-core";
export type TensorFlow = typeof Core;

/**
 * TensorFlow.js, once `useBackend` has loaded it. Importing this file loads nothing. Ops are functions, as in
 * `tf.add(a, b)`; tensors have no chained methods.
 */
export let tf: TensorFlow = new Proxy({} as TensorFlow, {
  get(): never {
    throw new Error("No backend is running: call `await useBackend()` before working with tensors.");
  },
});

export function setTensorFlow(loaded: TensorFlow): void {
  tf = loaded;
}
