/** Finds the words within two edits of a string by symmetric deletion, the idea behind SymSpell. */
import { mix32 } from "../../base/random.ts";
import { startsOf } from "../../learn/ngrams.ts";

/** Only this many leading letters are indexed, which bounds the deletions of a word at 37. */
const PREFIX = 8;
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

export interface NearWord {
  word: string;
  distance: number;
}

export class EditIndex {
  readonly #mask: number;
  readonly #starts: Uint32Array;
  readonly #ids: Uint32Array;
  /** The last search that looked at each word. */
  readonly #visits: Float64Array;
  #search = 0;

  /** Give the likeliest words first. Those after the first `deep` are sure to be found only within one edit. */
  constructor(private readonly words: readonly string[], deep: number = words.length) {
    this.#mask = 2 ** Math.ceil(Math.log2(8 * deep + 4 * words.length + 1)) - 1;
    const eachEntry = (visit: (bucket: number, id: number) => void): void =>
      words.forEach((word, id) => {
        const count = hashDeletions(word, id < deep ? 2 : 1);
        for (let i = 0; i < count; i++) visit(hashes[i]! & this.#mask, id);
      });
    const sizes = new Uint32Array(this.#mask + 1);
    eachEntry((bucket) => sizes[bucket]!++);
    this.#starts = startsOf(sizes);
    this.#ids = new Uint32Array(this.#starts.at(-1)!);
    eachEntry((bucket, id) => this.#ids[this.#starts[bucket + 1]! - sizes[bucket]!--] = id);
    this.#visits = new Float64Array(words.length);
  }

  /** The words within `edits` of `text`, itself included: nearest first, and then in the order that they were given. */
  near(text: string, edits: 1 | 2 = 2): NearWord[] {
    const { words } = this, found: number[] = [], search = ++this.#search;
    const count = hashDeletions(text, edits);
    for (let i = 0; i < count; i++) {
      const bucket = hashes[i]! & this.#mask;
      for (let at = this.#starts[bucket]!; at < this.#starts[bucket + 1]!; at++) {
        const id = this.#ids[at]!;
        if (this.#visits[id] === search) continue;
        this.#visits[id] = search;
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
