/** Finds the words within two edits of a string by symmetric deletion, the idea behind SymSpell. */
import { mapped } from "../base/mapped.ts";
import { mix32 } from "../base/random.ts";
import { startsOf } from "../learn/ngrams.ts";

/** Only this many leading letters are indexed, which bounds the deletions of a word at 37. */
const PREFIX = 8;
const LENGTH_BITS = 5, LONGEST = 2 ** LENGTH_BITS - 1;
const lengthOf = (word: string): number => Math.min(word.length, LONGEST);
const hashes = new Int32Array(1 + PREFIX + PREFIX * (PREFIX - 1) / 2);
const deleted = new Uint8Array(hashes.length), spans = new Int32Array(2 * hashes.length);
/** Never read: filling it has the processor fetch all the buckets at once. */
const firsts = new Int32Array(hashes.length);

/** Fills `hashes` with those of the word's prefix less up to `edits` letters, and gives their number. */
function hashDeletions(word: string, edits: number): number {
  const length = Math.min(word.length, PREFIX);
  let count = 1;
  hashes[0] = 0x811c9dc5;
  deleted[0] = 0;
  // Each string so far takes the next letter and, if it may, also goes on without it.
  for (let i = 0; i < length; i++) {
    const code = word.charCodeAt(i);
    for (let h = count - 1; h >= 0; h--) {
      if (deleted[h]! < edits) {
        hashes[count] = hashes[h]!;
        deleted[count++] = deleted[h]! + 1;
      }
      hashes[h] = Math.imul(hashes[h]! ^ code, 0x01000193);
    }
  }
  for (let h = 0; h < count; h++) hashes[h] = mix32(hashes[h]!);
  return count;
}

/** The fewest insertions, deletions, substitutions and swaps of neighbours, or `limit + 1` if it is over `limit`. */
export function typoDistance(a: string, b: string, limit: number, i = 0, j = 0): number {
  if (Math.abs(a.length - i - b.length + j) > limit) return limit + 1;
  while (i < a.length && j < b.length && a.charCodeAt(i) === b.charCodeAt(j)) i++, j++;
  if (i === a.length || j === b.length) return a.length - i + b.length - j;
  if (limit === 0) return 1;
  const swapped = i + 1 < a.length && j + 1 < b.length && a.charCodeAt(i) === b.charCodeAt(j + 1) &&
    a.charCodeAt(i + 1) === b.charCodeAt(j);
  // A way that leaves too great a difference in length is not tried.
  const gap = a.length - i - b.length + j, even = Math.abs(gap) < limit;
  return 1 + Math.min(
    even ? typoDistance(a, b, limit - 1, i + 1, j + 1) : limit,
    Math.abs(gap - 1) < limit ? typoDistance(a, b, limit - 1, i + 1, j) : limit,
    Math.abs(gap + 1) < limit ? typoDistance(a, b, limit - 1, i, j + 1) : limit,
    even && swapped ? typoDistance(a, b, limit - 1, i + 2, j + 2) : limit,
  );
}

/** One bit for each letter that a string has. An edit sets at most one, and clears at most one. */
export function letterBits(text: string): number {
  let bits = 0;
  for (let i = 0; i < text.length; i++) bits |= 1 << text.charCodeAt(i);
  return bits;
}

/** Clears the lowest bit, or the lowest two. */
function beyond(bits: number, edits: 1 | 2): number {
  bits &= bits - 1;
  return edits === 1 ? bits : bits & bits - 1;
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
    const { words } = this, entries = this.#entries, bits = letterBits(text), ids: number[] = [];
    const length = lengthOf(text), found: number[] = [];
    const count = hashDeletions(text, edits), starts = this.#starts, most = Math.min(effort, entries.length);
    // Each loop's reads from memory don't wait for one another, which they would in a single loop.
    for (let i = 0; i < count; i++) {
      const bucket = hashes[i]! & this.#mask;
      spans[2 * i] = starts[bucket]!;
      spans[2 * i + 1] = starts[bucket + 1]!;
    }
    for (let i = 0; i < count; i++) {
      if (spans[2 * i]! < spans[2 * i + 1]!) firsts[i] = entries[2 * spans[2 * i]!]!;
    }
    for (let i = 0; i < count; i++) {
      const from = spans[2 * i]!, to = Math.min(spans[2 * i + 1]!, from + most);
      for (let at = 2 * from; at < 2 * to; at += 2) {
        const entry = entries[at]!, other = entries[at + 1]!, gap = (entry & LONGEST) - length;
        if (beyond(bits & ~other, edits) | beyond(other & ~bits, edits) | +(gap * gap > edits * edits)) {
          continue;
        }
        ids.push(entry >>> LENGTH_BITS);
      }
    }
    for (const id of new Set(ids)) {
      const distance = typoDistance(text, words[id]!, edits);
      if (distance <= edits) found.push(distance * words.length + id);
    }
    return mapped(found.sort((a, b) => a - b), (key) => ({
      word: words[key % words.length]!,
      distance: Math.floor(key / words.length),
    }));
  }
}
