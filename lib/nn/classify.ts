import { crossEntropy } from "../engine/kernels/cross_entropy.ts";
import { type Tensor1D, type Tensor2D, tf } from "../engine/tf.ts";

export interface Choices {
  classes: Int32Array;
  probabilities: Float32Array;
}

/** The likeliest class of each row of the logits, with its probability. Every tensor made on the way is freed. */
export async function classify(logitsOf: () => Tensor2D): Promise<Choices> {
  const [classes, probabilities] = tf.tidy(() => {
    const logits = logitsOf(), best = tf.argMax<Tensor1D>(logits, 1);
    return [best, tf.exp(tf.neg(crossEntropy(logits, best)))];
  });
  try {
    const read = await Promise.all([classes.data<"int32">(), probabilities.data<"float32">()]);
    return { classes: read[0], probabilities: read[1] };
  } finally {
    tf.dispose([classes, probabilities]);
  }
}

/** The probability of every class, for each row of the logits. Every tensor made on the way is freed. */
export async function probabilitiesOf(logitsOf: () => Tensor2D): Promise<number[][]> {
  const probabilities = tf.tidy(() => tf.softmax(logitsOf()));
  try {
    return await probabilities.array();
  } finally {
    probabilities.dispose();
  }
}

/** Consecutive groups of items whose sizes add up to at most `limit`; a larger item is a group of its own. */
export function groupsUpTo<T>(items: readonly T[], limit: number, sizeOf: (item: T) => number): T[][] {
  const groups: T[][] = [];
  let room = -1;
  for (const item of items) {
    const size = sizeOf(item);
    if (size > room) {
      groups.push([]);
      room = limit;
    }
    groups.at(-1)!.push(item);
    room -= size;
  }
  return groups;
}
