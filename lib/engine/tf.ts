import { createRequire } from "node:module";
import type * as Core from "@tensorflow/tfjs-core";

export type { Scalar, Tensor, Tensor1D, Tensor2D, Tensor3D, Variable } from "@tensorflow/tfjs-core";
export type TensorFlow = typeof Core;

/**
 * TensorFlow.js, once `useBackend` has loaded it. Importing this file loads nothing. Ops are functions, as in
 * `tf.add(a, b)`; tensors have no chained methods.
 */
export let tf: TensorFlow = new Proxy({} as TensorFlow, {
  // A notebook's import copies this stand-in, so it must go on working once the real one has taken its place.
  get(_, key: keyof TensorFlow): unknown {
    if (tf !== standIn) return tf[key];
    throw new Error("No backend is running: call `await useBackend()` before working with tensors.");
  },
});

const standIn = tf;

/** Whether a value is `tf`, taken before it was loaded or after. */
export function isTensorFlow(value: unknown): boolean {
  return value === tf || value === standIn;
}

/** For a backend's own use, before it registers itself. */
export function loadTensorFlow(): void {
  tf = createRequire(import.meta.url)("@tensorflow/tfjs");
  // Keeps it from advising Node's users to install the native backend.
  tf.env().set("PROD", true);
}
