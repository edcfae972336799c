/** Finds the words within two edits of a string by symmetric deletion, the idea behind SymSpell. */
import { mix32 } from "../base/random.ts";
import { startsOf } from "../learn/ngrams.ts";

/** Only this many leading letters are indexed, which bounds the deletions of a word at 37. */
const PREFIX = 8;
const LENGTH_BITS = 5, LONGEST = 2 ** LENGTH_BITS - 1;
const lengthOf = (word: string): number => Math.min(word.length, LONGEST);
const hashes = new Int32Array(1 + PREFIX + PREFIX * (PREFIX - 1) / 2);

/** Fills `hashes` with those of the word's prefix less up to `edits` letters, and gives their number. */
function hashDeletions(word: string, edits: number): number {
  const length = Math.min(word.length, PREFIX);
  const without = (first: number, second: number): number => {
    let hash = 0x811c9dc5 | 0;
    for (let i = 0; i < length; i++) {
      if (i !== first && i !== second) hash = Math.imul(hash ^ word.charCodeAt(i), 0x01000193);
    }
    return mix32(hash) | 0;
  };
  let count = 0;
  hashes[count++] = without(-1, -1);
  for (let first = 0; edits > 0 && first < length; first++) {
    hashes[count++] = without(first, -1);
    for (let second = 0; edits > 1 && second < first; second++) hashes[count++] = without(first, second);
  }
  return count;
}

/** The fewest insertions, deletions, substitutions and swaps of neighbours, or `limit + 1` if it is over `limit`. */
export function typoDistance(a: string, b: string, limit: number, i = 0, j = 0): number {
  if (Math.abs(a.length - i - b.length + j) > limit) return limit + 1;
  while (i < a.length && j < b.length && a.charCodeAt(i) === b.charCodeAt(j)) i++, j++;
  if (i === a.length || j === b.length) return a.length - i + b.length - j;
  if (limit === 0) return 1;
  const swapped = i + 1 < a.length && j + 1 < b.length && a[i] === b[j + 1] && a[i + 1] === b[j];
  return 1 + Math.min(
    typoDistance(a, b, limit - 1, i + 1, j + 1),
    typoDistance(a, b, limit - 1, i + 1, j),
    typoDistance(a, b, limit - 1, i, j + 1),
    swapped ? typoDistance(a, b, limit - 1, i + 2, j + 2) : limit,
  );
}

/** One bit for each letter that a string has. An edit sets at most one, and clears at most one. */
export function letterBits(text: string): number {
  let bits = 0;
  for (let i = 0; i < text.length; i++) bits |= 1 << text.charCodeAt(i);
  return bits;
}

function hasMoreBits(bits: number, most: number): boolean {
  for (let i = 0; i < most; i++) bits &= bits - 1;
  return bits !== 0;
}

export interface NearWord {
  word: string;
  distance: number;
}

export class EditIndex {
  readonly #mask: number;
  readonly #starts: Uint32Array;
  /** Bucket after bucket: each word's id with its length, then its {@link letterBits}. They rule most words out unread. */
  readonly #entries: Int32Array;

  /** Give the likeliest words first. Those after the first `deep` are sure to be found only within one edit. */
  constructor(private readonly words: readonly string[], deep: number = words.length) {
    const mask = this.#mask = 2 ** Math.ceil(Math.log2(8 * deep + 2 * words.length + 1)) - 1;
    const sizes = new Uint32Array(mask + 1),
      hash = (id: number): number => hashDeletions(words[id]!, id < deep ? 2 : 1);
    for (let id = 0; id < words.length; id++) {
      for (let i = hash(id) - 1; i >= 0; i--) sizes[hashes[i]! & mask]!++;
    }
    const starts = this.#starts = startsOf(sizes),
      entries = this.#entries = new Int32Array(2 * starts.at(-1)!);
    for (let id = 0; id < words.length; id++) {
      const bits = letterBits(words[id]!);
      for (let i = hash(id) - 1; i >= 0; i--) {
        const bucket = hashes[i]! & mask, at = 2 * (starts[bucket + 1]! - sizes[bucket]!--);
        entries[at] = id << LENGTH_BITS | lengthOf(words[id]!);
        entries[at + 1] = bits;
      }
    }
  }

  /**
   * The words within `edits` of `text`, itself included: nearest first, and then in the order that they were given.
   * A finite `effort` reads only that many of the words that share each deletion, so it may miss unlikely ones.
   */
  near(text: string, edits: 1 | 2 = 2, effort = Infinity): NearWord[] {
    const { words } = this, entries = this.#entries, bits = letterBits(text), tried = new Set<number>();
    const length = lengthOf(text), found: number[] = [];
    for (let i = hashDeletions(text, edits) - 1; i >= 0; i--) {
      const bucket = hashes[i]! & this.#mask, from = this.#starts[bucket]!;
      const to = Math.min(this.#starts[bucket + 1]!, from + effort);
      for (let at = 2 * from; at < 2 * to; at += 2) {
        const id = entries[at]! >>> LENGTH_BITS, other = entries[at + 1]!;
        if (Math.abs((entries[at]! & LONGEST) - length) > edits) continue;
        if (hasMoreBits(bits & ~other, edits) || hasMoreBits(other & ~bits, edits) || tried.has(id)) continue;
        tried.add(id);
        const distance = typoDistance(text, words[id]!, edits);
        if (distance <= edits) found.push(distance * words.length + id);
      }
    }
    return found.sort((a, b) => a - b).map((key) => ({
      word: words[key % words.length]!,
      distance: Math.floor(key / words.length),
    }));
  }
}
