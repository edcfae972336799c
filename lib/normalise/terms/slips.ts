import { editDistance } from "../../text/edit_distance.ts";

const deletions = (word: string): Set<string> =>
  new Set([word, ...Array.from(word, (_, i) => word.slice(0, i) + word.slice(i + 1))]);

function isOneSlip(a: string, b: string): boolean {
  if (editDistance(a, b) === 1) return true;
  const i = Array.from(a).findIndex((letter, at) => letter !== b[at]);
  return a.length === b.length && a.slice(0, i) + a[i + 1] + a[i] + a.slice(i + 2) === b;
}

/** Finds the words that one letter too many, too few, wrong or swapped would turn into another. */
export class SlipIndex<T> {
  readonly #byDeletion = new Map<string, [word: string, value: T][]>();

  add(word: string, value: T): void {
    for (const shorter of deletions(word)) {
      this.#byDeletion.getOrInsertComputed(shorter, () => []).push([word, value]);
    }
  }

  /** The values of the words that are one slip from this one. */
  find(slip: string): T[] {
    const near = [...deletions(slip)].flatMap((shorter) => this.#byDeletion.get(shorter) ?? []);
    return [...new Map(near)].filter(([word]) => isOneSlip(slip, word)).map(([, value]) => value);
  }
}
