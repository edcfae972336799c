import { createRequire } from "node:module";
import type * as Core from "@tensorflow/tfjs-core";

/** TensorFlow.js's array of numbers, with any number of axes. */
export type Tensor = Core.Tensor;
/** A tensor of one number. */
export type Scalar = Core.Scalar;
/** A tensor with one axis: a vector. */
export type Tensor1D = Core.Tensor1D;
/** A tensor with two axes: a matrix. */
export type Tensor2D = Core.Tensor2D;
/** A tensor with three axes. */
export type Tensor3D = Core.Tensor3D;
/** A tensor that training changes. */
export type Variable = Core.Variable;
/** The functions of TensorFlow.js's core. */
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
