import { mix32, type Random } from "../../base/random.ts";
import { type Tensor, tf } from "../tf.ts";
import { defineKernel } from "./kernel.ts";

/** A seed has 24 bits, so that a 32-bit float holds it. */
type Options = { rate: number; seed: number };
const SEEDS = 2 ** 24;

// Whether a number is dropped is a hash of the seed and its place. So every backend drops the same ones, and the
// backward pass needs no stored mask.
const kernel: (inputs: { x: Tensor }, options: Options) => Tensor[] = defineKernel(
  "Dropout",
  ({ x }: { x: Tensor }, { rate, seed }: Options) => {
    const key = mix32(seed), threshold = Math.floor(Math.fround(rate) * SEEDS), scale = 1 / (1 - rate);
    const mask = new Float32Array(x.size);
    for (let i = 0; i < mask.length; i++) mask[i] = Number(mix32(key + i | 0) >>> 8 >= threshold) * scale;
    return [tf.mul(x, tf.tensor(mask, x.shape))];
  },
  { gradFunc: (dy, _saved, options) => ({ x: () => kernel({ x: dy as Tensor }, options as Options)[0]! }) },
);

/** Zeroes a share `rate` of the numbers and scales up the rest. With no `noise`, as in prediction, it does nothing. */
export function dropout<T extends Tensor>(x: T, rate: number, noise: Random | undefined): T {
  return noise && rate > 0 ? kernel({ x }, { rate, seed: Math.floor(noise() * SEEDS) })[0] as T : x;
}
