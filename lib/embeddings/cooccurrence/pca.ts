/** Randomised principal components (Halko, Martinsson and Tropp 2011) of a sparse matrix, which is never made dense. */
import { randomNormal } from "d3-random";
import { range } from "../../base/collections.ts";
import { type Monitor, tick } from "../../base/monitor.ts";
import { randomStream } from "../../base/random.ts";
import type { SparseMatrix } from "./matrix.ts";

const EXTRA_DIRECTIONS = 10, ITERATIONS = 4;

/** A matrix's rows, along the directions in which they vary most. */
export interface PrincipalComponents {
  /** For each row of the matrix, where it lies along each component. */
  rows: Float32Array[];
  /** The share of the variance that lies along each component, largest first. */
  explained: number[];
}

/** Four sums at once, since one would wait on each addition. */
function product(a: Float64Array, b: Float64Array): number {
  let s0 = 0, s1 = 0, s2 = 0, s3 = 0, j = 0;
  for (; j + 3 < a.length; j += 4) {
    s0 += a[j]! * b[j]!;
    s1 += a[j + 1]! * b[j + 1]!;
    s2 += a[j + 2]! * b[j + 2]!;
    s3 += a[j + 3]! * b[j + 3]!;
  }
  for (; j < a.length; j++) s0 += a[j]! * b[j]!;
  return s0 + s1 + s2 + s3;
}

function addMultiple(to: Float64Array, factor: number, vector: Float64Array): void {
  for (let j = 0; j < to.length; j++) to[j]! += factor * vector[j]!;
}

/** Products with the matrix less its mean row. */
class Centred {
  readonly height: number;
  readonly mean: Float64Array;

  constructor(private readonly matrix: SparseMatrix) {
    this.height = matrix.starts.length - 1;
    this.mean = new Float64Array(matrix.width);
    matrix.columns.forEach((column, at) => this.mean[column]! += matrix.values[at]! / this.height);
  }

  /** The sum of the squares of its numbers. */
  get variance(): number {
    return this.matrix.values.reduce((sum, value) => sum + value ** 2, 0) -
      this.height * product(this.mean, this.mean);
  }

  /** Where each row lies along a direction. */
  along(direction: Float64Array): Float64Array {
    const { starts, columns, values } = this.matrix;
    const places = new Float64Array(this.height).fill(-product(this.mean, direction));
    for (let i = 0; i < places.length; i++) {
      for (let at = starts[i]!; at < starts[i + 1]!; at++) {
        places[i]! += values[at]! * direction[columns[at]!]!;
      }
    }
    return places;
  }

  /** Multiplies a direction by the covariance. The places add up to 0, so the mean needs no second correction. */
  stretch(direction: Float64Array): Float64Array {
    const { starts, columns, values, width } = this.matrix, stretched = new Float64Array(width);
    this.along(direction).forEach((place, i) => {
      for (let at = starts[i]!; at < starts[i + 1]!; at++) stretched[columns[at]!]! += place * values[at]!;
    });
    return stretched;
  }
}

/** Gram-Schmidt: makes a vector a unit one at right angles to the others, or zeros if nothing of it is left. */
function orthonormal(vector: Float64Array, others: readonly Float64Array[]): Float64Array {
  const before = Math.sqrt(product(vector, vector));
  for (const other of others) addMultiple(vector, -product(vector, other), other);
  const length = Math.sqrt(product(vector, vector));
  return length > 1e-9 * before ? vector.map((value) => value / length) : vector.fill(0);
}

/**
 * The first `count` principal components of the rows, or as many as the matrix has rows or columns.
 *
 * ```ts
 * const matrix = cooccurrenceMatrix([["ee", "fell"], ["ee", "cut", "ee"]], "cumulative");
 * console.log((await principalComponents(matrix, 1)).explained);
 * ```
 */
export async function principalComponents(
  matrix: SparseMatrix,
  count: number,
  { seed = 1, monitor = {} }: { seed?: number; monitor?: Monitor } = {},
): Promise<PrincipalComponents> {
  const centred = new Centred(matrix), most = Math.min(matrix.width, centred.height);
  const size = Math.min(count + EXTRA_DIRECTIONS, most), kept = Math.min(count, most);
  const total = (ITERATIONS + 1) * size + kept, draw = randomNormal.source(randomStream(seed, "pca"))();
  let done = 0;
  const advance = (): Promise<void> =>
    tick(monitor, { task: "Finding principal components", done: ++done, total, unit: "directions" });

  // Stretched again and again, random directions come to span those of most variance.
  let basis: Float64Array[] = range(size).map(() => new Float64Array(matrix.width).map(draw));
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const next: Float64Array[] = [];
    for (const direction of basis) {
      next.push(orthonormal(centred.stretch(direction), next));
      await advance();
    }
    basis = next;
  }

  // Within that span the covariance is small enough to be solved exactly.
  const { EigenvalueDecomposition, Matrix } = await import("ml-matrix"), covariance = new Matrix(size, size);
  for (const [i, direction] of basis.entries()) {
    const stretched = centred.stretch(direction);
    for (let j = 0; j <= i; j++) {
      covariance.set(j, i, product(stretched, basis[j]!)).set(i, j, covariance.get(j, i));
    }
    await advance();
  }
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(covariance, {
    assumeSymmetric: true,
  });
  const order = range(size).sort((a, b) => realEigenvalues[b]! - realEigenvalues[a]!).slice(0, kept);

  const rows = range(centred.height).map(() => new Float32Array(kept));
  for (const [component, k] of order.entries()) {
    const direction = new Float64Array(matrix.width);
    basis.forEach((vector, i) => addMultiple(direction, eigenvectorMatrix.get(i, k), vector));
    centred.along(direction).forEach((place, i) => rows[i]![component] = place);
    await advance();
  }
  const variance = centred.variance || 1;
  return { rows, explained: order.map((k) => Math.max(0, realEigenvalues[k]!) / variance) };
}
