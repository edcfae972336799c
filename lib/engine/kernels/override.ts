/** What the backends share in putting their own kernels in place of portable or stock ones. */
import type { TensorInfo } from "@tensorflow/tfjs-core";
import { mix32 } from "../../base/random.ts";
import { tf } from "../tf.ts";

/** All that a kernel may ask of a tensor. */
export type { TensorInfo };
export type Tensors<Name extends string> = Record<Name, TensorInfo>;

/** Returns undefined to leave a case to the stock kernel. */
// deno-lint-ignore no-explicit-any
export type Override = (inputs: any, options: any) => TensorInfo | TensorInfo[] | undefined;

/** Registers kernels by name for the running backend. */
export function overrideKernels(kernels: Readonly<Record<string, Override>>): void {
  const backendName = tf.getBackend();
  for (const [kernelName, kernel] of Object.entries(kernels)) {
    const stock = tf.getKernel(kernelName, backendName);
    if (stock) tf.unregisterKernel(kernelName, backendName);
    tf.registerKernel({
      kernelName,
      backendName,
      kernelFunc: (call) => kernel(call.inputs, call.attrs) ?? stock.kernelFunc(call),
    });
  }
}

export function sizeOf({ shape }: Pick<TensorInfo, "shape">): number {
  return tf.util.sizeFromShape(shape);
}

/** A stack of matrix products: [rows, depth] times [depth, columns], where either may be stored transposed. */
export interface Product {
  /** That of the result. */
  shape: number[];
  batch: number;
  rows: number;
  depth: number;
  columns: number;
  transposeA: boolean;
  transposeB: boolean;
}

/** Describes `a` times `b`, unless that needs broadcasting or is no product of floats. */
export function productOf(
  a: TensorInfo,
  b: TensorInfo,
  { transposeA = false, transposeB = false } = {},
): Product | undefined {
  const stack = a.shape.slice(0, -2);
  const [rows, depth] = transposeA ? a.shape.slice(-2).reverse() : a.shape.slice(-2);
  const [depthB, columns] = transposeB ? b.shape.slice(-2).reverse() : b.shape.slice(-2);
  if (a.dtype !== "float32" || depth !== depthB || !rows || !depth || !columns) return undefined;
  if (!tf.util.arraysEqual(stack, b.shape.slice(0, -2))) return undefined;
  const batch = sizeOf({ shape: stack });
  return { shape: [...stack, rows, columns], batch, rows, depth, columns, transposeA, transposeB };
}

/** A sum over the middle axis of [outer, length, inner]. */
export interface Reduction {
  /** That of the result. */
  shape: number[];
  outer: number;
  length: number;
  inner: number;
}

/** Describes a sum of floats over neighbouring axes; undefined for any other. */
export function reductionOf(
  x: TensorInfo,
  { axis, keepDims }: { axis: number | number[]; keepDims: boolean },
): Reduction | undefined {
  const axes = tf.util.parseAxisParam(axis, x.shape), first = Math.min(...axes), end = Math.max(...axes) + 1;
  if (x.dtype !== "float32" || end - first !== axes.length) return undefined;
  const [before, summed, after] = [x.shape.slice(0, first), x.shape.slice(first, end), x.shape.slice(end)];
  return {
    shape: [...before, ...keepDims ? summed.map(() => 1) : [], ...after],
    outer: sizeOf({ shape: before }),
    length: sizeOf({ shape: summed }),
    inner: sizeOf({ shape: after }),
  };
}

/** How many of a batch's documents are longer than `step`; `spans` is as `spansOf` gives it. */
export function runningAt(spans: Int32Array, step: number): number {
  let count = 0;
  while (spans[2 * count + 1]! > step) count++;
  return count;
}

/** Number `i` is kept, and multiplied by `scale`, if the top 24 bits of `mix32(key + i)` reach `threshold`. */
export function dropoutRule({ rate, seed }: { rate: number; seed: number }) {
  return { key: mix32(seed), threshold: Math.floor(Math.fround(rate) * 2 ** 24), scale: 1 / (1 - rate) };
}
