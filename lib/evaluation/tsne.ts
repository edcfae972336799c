import { randomNormal } from "d3-random";
import { LexnormError } from "../base/errors.ts";
import { randomStream } from "../base/random.ts";

/** The method is exact, so its time grows with the square of the number of points. */
const MAX_POINTS = 500;

/** How a t-SNE map is laid out. */
export interface TsneOptions {
  /** Decides where the points start. */
  seed?: number;
  /** About how many neighbours each point tries to stay near. By default 15, or less for under 45 points. */
  perplexity?: number;
}

/**
 * Lays vectors out on a plane, within [-1, 1], so that near neighbours stay near (van der Maaten and Hinton 2008).
 * The same seed gives the same points.
 *
 * ```ts
 * const points = await tsne([[0, 0, 1], [0, 0, 2], [9, 9, 1], [9, 9, 2]], { seed: 1 });
 * console.assert(points.length === 4);
 * ```
 */
export async function tsne(
  vectors: readonly ArrayLike<number>[],
  { seed = 1, perplexity = Math.max(1, Math.min(15, vectors.length / 3)) }: TsneOptions = {},
): Promise<[number, number][]> {
  if (vectors.length > MAX_POINTS) {
    throw new LexnormError(`t-SNE takes up to ${MAX_POINTS} vectors, and was given ${vectors.length}.`);
  }
  // tsne-js silently gives noise for typed arrays, and at its default learning rate.
  const data = vectors.map((vector) => Array.from(vector));
  if (data.some((row) => row.length !== data[0]!.length || !row.every(Number.isFinite))) {
    throw new LexnormError("t-SNE needs vectors of one width that hold only finite numbers.");
  }
  if (data.length < 3) return data.map((_, i) => [i, 0]);
  const { default: Tsne } = await import("tsne-js");
  const model = new Tsne({ perplexity, learningRate: Math.min(data.length / 2, 100), nIter: 500 });
  model.init({ data });
  const draw = randomNormal.source(randomStream(seed, "t-SNE"))(0, 1e-4);
  model.outputEmbedding.data.set(model.outputEmbedding.data.map(() => draw()));
  model.run();
  return model.getOutputScaled();
}
