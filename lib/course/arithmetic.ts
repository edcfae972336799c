/** Arithmetic on plain arrays, as notebook 02 writes it, for the lessons that build on that one. */
import { LexnormError } from "../base/errors.ts";

/** Operations on vectors, on matrices as lists of rows, and on whole sets of weights. */
export interface Arithmetic {
  /** The sum of vectors. */
  add(...vectors: number[][]): number[];
  /** The product of two vectors, number by number. */
  scale(a: number[], b: number[]): number[];
  /** A vector times a matrix that has a row for each of its numbers. */
  times(x: number[], matrix: number[][]): number[];
  /** Squeezes a number to between 0 and 1. */
  sigmoid(value: number): number;
  /** Applies `f` to the numbers that are in the same place in each of several nests of lists and objects. */
  combine<T>(f: (...numbers: number[]) => number, ...nests: T[]): T;
  /** Every number in a nest of lists and objects. */
  numbersIn(nest: unknown): number[];
}

function combine<T>(f: (...numbers: number[]) => number, ...nests: T[]): T {
  const [first] = nests;
  if (nests.every((nest) => typeof nest === "number")) return f(...nests) as T;
  const fits = (nest: T): boolean =>
    typeof nest === "object" && nest !== null && (nest as unknown[]).length === (first as unknown[]).length;
  if (!nests.every(fits)) throw new LexnormError("combine takes numbers, in lists and objects of one shape.");
  const at = (key: string | number): unknown => combine(f, ...nests.map((nest) => nest[key as keyof T]));
  if (Array.isArray(first)) return first.map((_, i) => at(i)) as T;
  return Object.fromEntries(Object.keys(first!).map((key) => [key, at(key)])) as T;
}

function numbersIn(nest: unknown): number[] {
  if (typeof nest === "number") return [nest];
  return typeof nest === "object" && nest !== null ? Object.values(nest).flatMap(numbersIn) : [];
}

/**
 * The operations, to take by name.
 *
 * ```ts
 * const { combine, times } = arithmetic;
 * console.log(times([1, 2], [[1, 0], [0, 3]]), combine((a, b) => a - b, { w: [5, 5] }, { w: [1, 2] }));
 * ```
 */
export const arithmetic: Arithmetic = {
  add: (...vectors) => vectors[0]!.map((_, i) => vectors.reduce((total, vector) => total + vector[i]!, 0)),
  scale: (a, b) => a.map((value, i) => value * b[i]!),
  times: (x, matrix) =>
    matrix[0]!.map((_, j) => x.reduce((total, value, i) => total + value * matrix[i]![j]!, 0)),
  sigmoid: (value) => 1 / (1 + Math.exp(-value)),
  combine,
  numbersIn,
};
