/** A table of very many words that holds a hash of each, not its letters: three bytes a word, and nothing to parse. */
import { startsOf } from "../../learn/ngrams.ts";

/** What a word is listed as. One word may be listed as several. */
export const Listing = { word: 0, name: 1, acronym: 2, foreign: 3 } as const;
export type Listing = typeof Listing[keyof typeof Listing];

/** The size of a word that is not listed. */
export const UNLISTED = 100;

/** Entries lie bucket by bucket. */
export interface StoredWords {
  bucketSizes: Uint8Array;
  /** A second hash of each entry's word. About one unlisted word in 30,000 matches one by chance. */
  checks: Uint16Array;
  /** Each entry's listing in the top three bits, and a fifth of its size in the rest. */
  marks: Uint8Array;
}

const BUCKET_BITS = 18;

/** Two multiplicative hashes as one number: the bucket times 65,536, plus the check. */
function hashOf(word: string): number {
  let first = 0x811c9dc5 | 0, second = word.length;
  for (let i = 0; i < word.length; i++) {
    const code = word.charCodeAt(i);
    first = Math.imul(first ^ code, 0x01000193);
    second = Math.imul((second ^ second >>> 15) + code, 0x85ebca6b);
  }
  const bucket = Math.imul(first ^ first >>> 16, 0x9e3779b1) >>> 32 - BUCKET_BITS;
  return bucket * 0x10000 + (Math.imul(second ^ second >>> 13, 0xc2b2ae35) >>> 16);
}

/** Stores each listing's words with their sizes, which are multiples of five. */
export function storeWords(listings: ReadonlyMap<Listing, ReadonlyMap<string, number>>): StoredWords {
  const entries = [...listings]
    .flatMap(([listing, sizes]) =>
      [...sizes].map(([word, size]) => ({ hash: hashOf(word), mark: listing << 5 | size / 5 }))
    )
    .sort((a, b) => a.hash - b.hash || a.mark - b.mark);
  const bucketSizes = new Uint8Array(1 << BUCKET_BITS);
  for (const { hash } of entries) bucketSizes[Math.floor(hash / 0x10000)]!++;
  return {
    bucketSizes,
    checks: Uint16Array.from(entries, ({ hash }) => hash % 0x10000),
    marks: Uint8Array.from(entries, ({ mark }) => mark),
  };
}

export class WordTable {
  readonly #starts: Uint32Array;
  readonly #checks: Uint16Array;
  readonly #marks: Uint8Array;

  constructor({ bucketSizes, checks, marks }: StoredWords) {
    this.#starts = startsOf(new Uint32Array(bucketSizes));
    this.#checks = checks;
    this.#marks = marks;
  }

  sizeOf(word: string, listing: Listing): number {
    const hash = hashOf(word), bucket = Math.floor(hash / 0x10000), check = hash & 0xffff;
    for (let i = this.#starts[bucket]!, end = this.#starts[bucket + 1]!; i < end; i++) {
      if (this.#checks[i] === check && this.#marks[i]! >> 5 === listing) return 5 * (this.#marks[i]! & 31);
    }
    return UNLISTED;
  }
}
