/** Exact t-SNE. Every word-level run draws two maps, and npm's `tsne-js` takes longer over them than a quick training. */
import { randomNormal } from "d3-random";
import { range, sum } from "../base/collections.ts";
import { LexnormError } from "../base/errors.ts";
import { randomStream } from "../base/random.ts";

/** The method is exact, so its time grows with the square of the number of points. */
const MAX_POINTS = 500;
const STEPS = 750;
/** At first, neighbours pull harder than they should, so that clusters form and can pass through each other. */
const EARLY_STEPS = 100, EXAGGERATION = 4;

/** How a t-SNE map is laid out. */
export interface TsneOptions {
  /** Decides where the points start. */
  seed?: number;
  /** About how many neighbours each point tries to stay near. By default 15, or less for under 45 points. */
  perplexity?: number;
}

function squaredDistance(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let k = 0; k < a.length; k++) total += (a[k]! - b[k]!) ** 2;
  return total;
}

/** A Gaussian over squared distances, whose width is found by bisection so that it has this perplexity. */
function neighbourShares(distances: readonly number[], perplexity: number): number[] {
  const least = Math.min(...distances), spread = Math.max(...distances) - least || 1;
  let shares: number[] = [];
  for (let low = -20, high = 40; high - low > 1e-5;) {
    const middle = (low + high) / 2, sharpness = Math.exp(middle) / spread;
    const weights = distances.map((distance) => Math.exp((least - distance) * sharpness)),
      total = sum(weights);
    shares = weights.map((weight) => weight / total);
    if (-sum(shares.map((share) => share && share * Math.log(share))) > Math.log(perplexity)) low = middle;
    else high = middle;
  }
  return shares;
}

/** For each pair of vectors, the probability that they are neighbours: [n, n], symmetric, with a sum of 1. */
export function affinities(vectors: readonly ArrayLike<number>[], perplexity: number): Float64Array {
  const n = vectors.length, joint = new Float64Array(n * n);
  for (const i of range(n)) {
    const others = range(n).filter((j) => j !== i);
    const shares = neighbourShares(others.map((j) => squaredDistance(vectors[i]!, vectors[j]!)), perplexity);
    others.forEach((j, k) => {
      joint[i * n + j]! += shares[k]! / (2 * n);
      joint[j * n + i]! += shares[k]! / (2 * n);
    });
  }
  return joint;
}

/** Of the divergence between `wanted` and the affinities on the plane, by each of the `places`: [n, 2]. */
export function gradientAt(places: Float64Array, wanted: Float64Array, exaggeration: number): Float64Array {
  const n = places.length / 2, pull = new Float64Array(2 * n), push = new Float64Array(2 * n);
  let total = 0;
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < n; j++) {
      if (i === j) continue;
      const dx = places[2 * i]! - places[2 * j]!, dy = places[2 * i + 1]! - places[2 * j + 1]!;
      const near = 1 / (1 + dx * dx + dy * dy), attraction = wanted[i * n + j]! * near;
      total += near;
      pull[2 * i]! += attraction * dx;
      pull[2 * i + 1]! += attraction * dy;
      push[2 * i]! += near * near * dx;
      push[2 * i + 1]! += near * near * dy;
    }
  }
  return pull.map((value, k) => 4 * (exaggeration * value - push[k]! / total));
}

/** Gradient descent with momentum, in which a coordinate that keeps its direction gains speed. Returns [n, 2]. */
export function layOut(wanted: Float64Array, seed: number): Float64Array {
  const n = Math.sqrt(wanted.length), rate = Math.min(n / 2, 100);
  const places = Float64Array.from(
    { length: 2 * n },
    randomNormal.source(randomStream(seed, "t-SNE"))(0, 1e-4),
  );
  const velocity = new Float64Array(2 * n), gains = new Float64Array(2 * n).fill(1);
  for (const step of range(STEPS)) {
    const isEarly = step < EARLY_STEPS;
    gradientAt(places, wanted, isEarly ? EXAGGERATION : 1).forEach((slope, k) => {
      gains[k] = slope * velocity[k]! < 0 ? gains[k]! + 0.2 : Math.max(0.01, gains[k]! * 0.8);
      velocity[k] = (isEarly ? 0.5 : 0.8) * velocity[k]! - rate * gains[k]! * slope;
      places[k]! += velocity[k]!;
    });
  }
  return places;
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
export function tsne(
  vectors: readonly ArrayLike<number>[],
  { seed = 1, perplexity = Math.max(1, Math.min(15, vectors.length / 3)) }: TsneOptions = {},
): Promise<[number, number][]> {
  return Promise.try((): [number, number][] => {
    if (vectors.length > MAX_POINTS) {
      throw new LexnormError(`t-SNE takes up to ${MAX_POINTS} vectors, and was given ${vectors.length}.`);
    }
    const data = vectors.map((vector) => Array.from(vector));
    if (data.some((row) => row.length !== data[0]!.length || !row.every(Number.isFinite))) {
      throw new LexnormError("t-SNE needs vectors of one width that hold only finite numbers.");
    }
    if (data.length < 3) return data.map((_, i) => [i, 0]);
    const places = layOut(affinities(data, perplexity), seed), reach = Math.max(...places.map(Math.abs)) || 1;
    return data.map((_, i) => [places[2 * i]! / reach, places[2 * i + 1]! / reach]);
  });
}
