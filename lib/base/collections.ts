/** How often each item occurs, in order of first occurrence. */
export function countOf<T>(items: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/**
 * The entries of `counts`, commonest first; ties keep their order.
 *
 * ```ts
 * console.assert(commonest(countOf(["a", "b", "b"]), 1).join() === "b,2");
 * ```
 */
export function commonest<T>(counts: ReadonlyMap<T, number>, limit = Infinity): [T, number][] {
  return [...counts].sort((a, b) => b[1] - a[1]).slice(0, limit);
}

/** The numbers added up; 0 for none. */
export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** The arithmetic mean. */
export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** The value below which the given share of `values` lies, interpolated as NumPy does. */
export function quantile(values: readonly number[], share: number): number {
  const sorted = Float64Array.from(values).sort();
  const position = (sorted.length - 1) * share, below = Math.floor(position);
  return sorted[below]! + (position - below) * (sorted[Math.ceil(position)]! - sorted[below]!);
}

/** 0, 1, ... up to but not including `length`. */
export function range(length: number): number[] {
  return Array.from({ length }, (_, i) => i);
}

/** Consecutive groups of `size` items; the last may be smaller. */
export function chunks<T>(items: readonly T[], size: number): T[][] {
  return range(Math.ceil(items.length / size)).map((i) => items.slice(i * size, (i + 1) * size));
}

/** Numbers distinct strings from 0, in order of first occurrence. */
export class Vocabulary {
  readonly items: string[] = [];
  readonly #ids = new Map<string, number>();

  constructor(items: Iterable<string> = []) {
    for (const item of items) this.add(item);
  }

  get size(): number {
    return this.items.length;
  }

  /** The number of `item`, which is added if it is new. */
  add(item: string): number {
    return this.#ids.getOrInsertComputed(item, () => this.items.push(item) - 1);
  }

  idOf(item: string): number | undefined {
    return this.#ids.get(item);
  }
}

/** The distinct names, with "and" between them. */
export function listed(names: readonly string[]): string {
  return [...new Set(names)].join(" and ");
}
