import { range } from "../base/collections.ts";

/**
 * Deals items into up to `count` folds, and holds out each in turn. Features that come from labels are computed from
 * `kept` for `heldOut`, so that they are no more reliable in training than they will be on new text.
 */
export function crossFolds<T>(items: readonly T[], count: number): { kept: T[]; heldOut: T[] }[] {
  return range(Math.min(count, items.length)).map((fold) => ({
    kept: items.filter((_, i) => i % count !== fold),
    heldOut: items.filter((_, i) => i % count === fold),
  }));
}
