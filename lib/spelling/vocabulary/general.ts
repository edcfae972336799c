/** Counts of words and pairs in general English, on one scale: occurrences in about 540 million words. */
import { Ngrams, startsOf } from "../../learn/ngrams.ts";

/** Each count is kept as one byte of its logarithm, which is right to 4%. */
export interface StoredCounts {
  /** One a line, commonest first, after an empty line for the edge of a text. */
  words: string;
  counts: Uint8Array;
  /** How many pairs each word starts. */
  rowSizes: Uint16Array;
  /** The second word of each pair. */
  ids: Uint16Array;
  pairCounts: Uint8Array;
}

const STEPS = 14;
/** Rarer pairs are not listed. */
const RAREST_PAIR = 100;

export const packCount = (count: number): number => Math.round(STEPS * Math.log1p(count));

function unpackCounts(packed: Uint8Array): Uint32Array {
  const values = Uint32Array.from({ length: 256 }, (_, step) => Math.round(Math.expm1(step / STEPS)));
  const counts = new Uint32Array(packed.length);
  for (let i = 0; i < packed.length; i++) counts[i] = values[packed[i]!]!;
  return counts;
}

/** A pair that is not listed is only known to be rare. It counts as often as chance would have it, up to a limit. */
export class GeneralNgrams extends Ngrams {
  constructor({ words, counts, rowSizes, ids, pairCounts }: StoredCounts) {
    const starts = startsOf(new Uint32Array(rowSizes));
    super({
      words: words.split("\n"),
      counts: unpackCounts(counts),
      following: { starts, ids: new Uint32Array(ids), counts: unpackCounts(pairCounts) },
    });
  }

  override association(first: number, second: number, pairs: number = this.pairCount(first, second)): number {
    const expected = this.count(first) * this.share(second);
    return pairs > 0 ? Math.log(pairs / expected) : -Math.log1p(expected / (RAREST_PAIR / 4));
  }

  override logChance(first: number, second: number, pairs: number = this.pairCount(first, second)): number {
    return Math.min(Math.log(this.share(second)) + this.association(first, second, pairs), 0);
  }
}
