/** The loss, dropout, sums, gathers and the optimisers' updates, each one pass. The files in ../kernels define them. */
import { mix32 } from "../../base/random.ts";
import {
  dropoutRule,
  type Override,
  reductionOf,
  sizeOf,
  type TensorInfo,
  type Tensors,
} from "../kernels/override.ts";
import { floatsOf, heap, idsOf, markChanged, output, placeOf, reserve } from "./heap.ts";
import { simd } from "./simd.ts";

/** Writes e to the power of each number less `shift`. */
function exponentials(f: Float32Array, from: number, count: number, shift: number, to: number): void {
  for (let j = 0; j < count; j++) f[to + j] = f[from + j]! - shift;
  simd.exp(to, count);
}

function crossEntropy({ logits, labels }: Tensors<"logits" | "labels">): TensorInfo[] {
  const [rows, classes] = logits.shape as [number, number], results = [output([rows]), output([rows])];
  using work = reserve(classes);
  const f = heap(), ids = idsOf(labels), [losses, logSums] = results.map(floatsOf), powers = work.place;
  for (let i = 0, row = placeOf(logits); i < rows; i++, row += classes) {
    let top = -Infinity, total = 0;
    for (let j = 0; j < classes; j++) if (f[row + j]! > top) top = f[row + j]!;
    exponentials(f, row, classes, top, powers);
    for (let j = 0; j < classes; j++) total += f[powers + j]!;
    logSums![i] = top + Math.log(total);
    losses![i] = logSums![i]! - f[row + ids[i]!]!;
  }
  return results;
}

function crossEntropyGradient(inputs: Tensors<"dy" | "logits" | "labels" | "logSums">): TensorInfo {
  const gradient = output(inputs.logits.shape), classes = gradient.shape[1]!, f = heap();
  const ids = idsOf(inputs.labels), logSums = floatsOf(inputs.logSums);
  const logits = placeOf(inputs.logits), first = placeOf(gradient);
  floatsOf(inputs.dy).forEach((dy, i) => {
    const row = first + i * classes;
    exponentials(f, logits + i * classes, classes, logSums[i]!, row);
    f[row + ids[i]!]! -= 1;
    for (let j = 0; j < classes; j++) f[row + j]! *= dy;
  });
  return gradient;
}

function dropout({ x }: Tensors<"x">, options: { rate: number; seed: number }): TensorInfo {
  const { key, threshold, scale } = dropoutRule(options), y = output(x.shape);
  const from = floatsOf(x), to = floatsOf(y);
  for (let i = 0; i < to.length; i++) {
    to[i] = from[i]! * scale * Number(mix32(key + i | 0) >>> 8 >= threshold);
  }
  return y;
}

/** The stock kernel transposes all of `x` to sum any axis but the last. */
const sum: Override = ({ x }, options) => {
  const reduction = reductionOf(x, options);
  if (!reduction || reduction.inner === 1) return undefined;
  const { outer, length, inner } = reduction, y = output(reduction.shape);
  const terms = floatsOf(x), sums = floatsOf(y).fill(0);
  for (let row = 0; row < outer * length; row++) {
    const to = Math.floor(row / length) * inner;
    for (let j = 0; j < inner; j++) sums[to + j]! += terms[row * inner + j]!;
  }
  return y;
};

/** The stock kernel works out the place of every number afresh, which would take a fifth of a step. */
const gatherRows: Override = ({ x, indices }, { axis, batchDims }) => {
  if (axis !== 0 || batchDims > 0 || x.dtype !== "float32") return undefined;
  const rows = x.shape[0], width = sizeOf(x) / rows;
  if (idsOf(indices).some((id) => id < 0 || id >= rows)) return undefined;
  const y = output([...indices.shape, ...x.shape.slice(1)]), f = heap(), from = placeOf(x), to = placeOf(y);
  idsOf(indices).forEach((id, i) => f.copyWithin(to + i * width, from + id * width, from + (id + 1) * width));
  return y;
};

type UpdateInputs = Tensors<"weights" | "gradient" | "slots" | "scale">;

/** Calls `update` for each run of weights, with its gradient and the factor that clips that. */
function forGradient(
  { weights, gradient, slots, scale }: UpdateInputs,
  update: (first: number, end: number, gradient: Float32Array, factor: number) => void,
): [] {
  const rows = idsOf(slots), values = floatsOf(gradient), factor = floatsOf(scale)[0]!;
  const width = floatsOf(weights).length / (rows.length || 1);
  if (rows.length === 0) update(0, width, values, factor);
  const zeros = new Float32Array(rows.length && width);
  rows.forEach((slot, i) =>
    update(i * width, (i + 1) * width, slot < 0 ? zeros : values.subarray(slot * width), factor)
  );
  markChanged(weights);
  return [];
}

function momentumUpdate(
  inputs: UpdateInputs & Tensors<"velocity">,
  options: Record<"rate" | "momentum", number>,
): [] {
  const weights = floatsOf(inputs.weights),
    velocity = floatsOf(inputs.velocity),
    { rate, momentum } = options;
  return forGradient(inputs, (first, end, gradient, factor) => {
    for (let i = first; i < end; i++) {
      weights[i]! -= rate * (velocity[i] = momentum * velocity[i]! + factor * gradient[i - first]!);
    }
  });
}

function adamUpdate(
  inputs: UpdateInputs & Tensors<"mean" | "square">,
  { rate, beta1, beta2, epsilon }: Record<"rate" | "beta1" | "beta2" | "epsilon", number>,
): [] {
  const weights = floatsOf(inputs.weights), mean = floatsOf(inputs.mean), square = floatsOf(inputs.square);
  return forGradient(inputs, (first, end, gradient, factor) => {
    for (let i = first; i < end; i++) {
      const g = factor * gradient[i - first]!;
      mean[i] = beta1 * mean[i]! + (1 - beta1) * g;
      square[i] = beta2 * square[i]! + (1 - beta2) * g * g;
      weights[i]! -= rate * mean[i]! / (Math.sqrt(square[i]!) + epsilon);
    }
  });
}

export const TRAINING: Record<string, Override> = {
  LexnormCrossEntropy: crossEntropy,
  LexnormCrossEntropyGradient: crossEntropyGradient,
  LexnormDropout: dropout,
  LexnormMomentumUpdate: momentumUpdate,
  LexnormAdamUpdate: adamUpdate,
  Sum: sum,
  GatherV2: gatherRows,
};
