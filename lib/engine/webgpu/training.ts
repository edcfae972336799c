/** The loss, dropout and the optimisers' updates, each one dispatch. The files in ../kernels define them. */
import { dropoutRule, type Override, sizeOf, type TensorInfo, type Tensors } from "../kernels/override.ts";
import { acrossThreads, output, run, runForEach, THREADS } from "./shader.ts";

// A group takes one row.
const CROSS_ENTROPY = `
  ${acrossThreads("highest", "max(a, b)")}
  ${acrossThreads("total", "a + b")}
  fn work(row: u32, thread: u32) {
    let first = row * o.classes;
    var own = logits[first];
    for (var j = thread; j < o.classes; j += THREADS) { own = max(own, logits[first + j]); }
    let top = highest(thread, 1, own);
    own = 0;
    for (var j = thread; j < o.classes; j += THREADS) { own += exp(logits[first + j] - top); }
    let logSum = top + log(total(thread, 1, own));
    if (thread == 0) {
      logSums[row] = logSum;
      losses[row] = logSum - logits[first + u32(labels[row])];
    }
  }`;

function crossEntropy({ logits, labels }: Tensors<"logits" | "labels">): TensorInfo[] {
  const [rows, classes] = logits.shape as [number, number], threads = THREADS / 4;
  const writes = { losses: output([rows]), logSums: output([rows]) };
  run({ code: CROSS_ENTROPY, reads: { logits, labels }, writes, threads, turns: 2 * classes / threads }, {
    groups: rows,
    wholes: { classes },
  });
  return [writes.losses, writes.logSums];
}

function crossEntropyGradient(reads: Tensors<"dy" | "logits" | "labels" | "logSums">): TensorInfo {
  const gradient = output(reads.logits.shape);
  const code = `
    let row = i / o.classes;
    gradient[i] = dy[row] * (exp(logits[i] - logSums[row]) - f32(i % o.classes == u32(labels[row])));`;
  runForEach(sizeOf(gradient), { code, reads, writes: { gradient } }, {
    wholes: { classes: gradient.shape[1]! },
  });
  return gradient;
}

function dropout({ x }: Tensors<"x">, options: { rate: number; seed: number }): TensorInfo {
  const { key, threshold, scale } = dropoutRule(options), y = output(x.shape);
  const code = `
    var hash = o.key + i;
    hash = (hash ^ (hash >> 16)) * 0x85ebca6bu;
    hash = (hash ^ (hash >> 13)) * 0xc2b2ae35u;
    y[i] = x[i] * select(0.0, o.scale, ((hash ^ (hash >> 16)) >> 8) >= o.threshold);`;
  runForEach(sizeOf(x), { code, reads: { x }, writes: { y } }, {
    wholes: { key, threshold },
    reals: { scale },
  });
  return y;
}

/** An update in place, from statements that see the clipped gradient of `weights[i]` as `g`. */
function update(statements: string): Override {
  const code = `
    var g = 0.0;
    if (o.width == 0) {
      g = scale[0] * gradient[i];
    } else if (slots[i / o.width] >= 0) {
      g = scale[0] * gradient[u32(slots[i / o.width]) * o.width + i % o.width];
    }
    ${statements}`;
  return ({ gradient, slots, scale, ...writes }, reals) => {
    const size = sizeOf(writes.weights), width = sizeOf(slots) && size / sizeOf(slots);
    runForEach(size, { code, reads: { gradient, slots, scale }, writes }, { wholes: { width }, reals });
    return [];
  };
}

export const TRAINING: Record<string, Override> = {
  LexnormCrossEntropy: crossEntropy,
  LexnormCrossEntropyGradient: crossEntropyGradient,
  LexnormDropout: dropout,
  LexnormMomentumUpdate: update(`
    velocity[i] = o.momentum * velocity[i] + g;
    weights[i] -= o.rate * velocity[i];`),
  LexnormAdamUpdate: update(`
    mean[i] = o.beta1 * mean[i] + (1 - o.beta1) * g;
    square[i] = o.beta2 * square[i] + (1 - o.beta2) * g * g;
    weights[i] -= o.rate * mean[i] / (sqrt(square[i]) + o.epsilon);`),
};
