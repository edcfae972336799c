/** Counts of words and of neighbouring pairs, and the bigram language model over them. */
import { range, Vocabulary } from "../base/collections.ts";
import { WordIds } from "./word_ids.ts";

/** Sparse rows: those of word `w` lie from `starts[w]` up to `starts[w + 1]`, in order of `ids`. */
export interface NgramNeighbours {
  /** Where each word's row starts, and then where the last one ends. */
  readonly starts: Uint32Array;
  /** Each neighbour's id. */
  readonly ids: Uint32Array;
  /** How often each pair occurs. */
  readonly counts: Uint32Array;
}

/** Plain data that can be stored. Word 0 is the edge of a text; the others follow, commonest first. */
export interface NgramTable {
  /** A word's id is its place here. */
  readonly words: readonly string[];
  /** How often each word occurs. */
  readonly counts: Uint32Array;
  /** The words that follow each word. */
  readonly following: NgramNeighbours;
}

/** The id of the start and of the end of a text. */
export const EDGE = 0;
/** The id of a word that was never counted. */
export const UNSEEN = -1;

/** Counts texts that are added one at a time. */
export class NgramCounter {
  readonly #vocabulary: Vocabulary;
  #stream = new Uint32Array(1024);
  #length = 1;

  /** The `known` words get an id even if they never occur. */
  constructor(known: readonly string[] = []) {
    this.#vocabulary = new Vocabulary(["", ...known]);
  }

  add(words: readonly string[]): void {
    this.addBy(words, (word) => this.idOf(word));
  }

  /** The id by which a word is counted. In the table it has another. */
  idOf(word: string): number {
    return this.#vocabulary.add(word);
  }

  /** For a caller that keeps each word's {@link idOf}, which is quicker than looking it up. */
  addBy<Word>(words: readonly Word[], idOf: (word: Word) => number): void {
    if (this.#length + words.length >= this.#stream.length) {
      const larger = new Uint32Array(2 * (this.#length + words.length));
      larger.set(this.#stream);
      this.#stream = larger;
    }
    for (let i = 0; i < words.length; i++) this.#stream[this.#length++] = idOf(words[i]!);
    this.#stream[this.#length++] = EDGE;
  }

  /** Pairs seen fewer than `minPairCount` times are left out. */
  table(minPairCount = 1): NgramTable {
    const stream = this.#stream.subarray(0, this.#length), { items, size } = this.#vocabulary;
    const seen = new Uint32Array(size), rank = new Uint32Array(size);
    for (let i = 1; i < stream.length; i++) seen[stream[i]!]!++;
    const order = [EDGE, ...range(size).slice(1).sort((a, b) => seen[b]! - seen[a]!)];
    order.forEach((id, place) => rank[id] = place);
    const counts = Uint32Array.from(order, (id) => seen[id]!);

    // Pairs are sorted by their second word and then by their first, each time by counting.
    const firsts = new Uint32Array(stream.length - 1), nexts = new Uint32Array(firsts.length);
    const bySecond = startsOf(counts), ends = bySecond.slice();
    for (let i = 1; i < stream.length; i++) firsts[bySecond[rank[stream[i]!]!]!++] = rank[stream[i - 1]!]!;
    for (let word = 0, i = 0; word < size; word++) {
      for (; i < bySecond[word]!; i++) nexts[ends[firsts[i]!]!++] = word;
    }
    const starts = new Uint32Array(size + 1), ids: number[] = [], pairCounts: number[] = [];
    for (let word = 0; word < size; word++) {
      for (let from = ends[word]! - counts[word]!, to = from; from < ends[word]!; from = to) {
        while (to < ends[word]! && nexts[to] === nexts[from]) to++;
        if (to - from < minPairCount) continue;
        ids.push(nexts[from]!);
        pairCounts.push(to - from);
      }
      starts[word + 1] = ids.length;
    }
    const following = { starts, ids: new Uint32Array(ids), counts: new Uint32Array(pairCounts) };
    return { words: order.map((id) => items[id]!), counts, following };
  }
}

/** Counts tokenised texts all at once. */
export function countNgrams(texts: Iterable<readonly string[]>): Ngrams {
  const counter = new NgramCounter();
  for (const words of texts) counter.add(words);
  return new Ngrams(counter.table());
}

/** How many of a word's neighbours on each side {@link Ngrams.substitutability} looks at. */
const COMPARED_NEIGHBOURS = 6;

/** Answers questions about counted text. Words are given by id, so that each is looked up once. */
export class Ngrams {
  /** The number of words and text ends that were counted. */
  readonly total: number;
  readonly #ids: WordIds;
  #preceding?: NgramNeighbours;

  constructor(readonly table: NgramTable) {
    this.#ids = new WordIds(table.words);
    this.total = table.counts.reduce((a, b) => a + b, 0);
  }

  idOf(word: string): number {
    return this.#ids.idOf(word);
  }

  count(id: number): number {
    return id < 0 ? 0 : this.table.counts[id]!;
  }

  pairCount(first: number, second: number): number {
    if (first < 0 || second < 0) return 0;
    const { starts, ids, counts } = this.table.following;
    // Ids rise along a row, so a common word, whose id is low, lies near its start.
    let low = starts[first]!, high = Math.min(starts[first + 1]!, low + second + 1);
    while (low < high) {
      const middle = low + high >>> 1, id = ids[middle]!;
      if (id === second) return counts[middle]!;
      if (id < second) low = middle + 1;
      else high = middle;
    }
    return 0;
  }

  /** The word's share of the text. An unseen word counts as seen a fifth of a time. */
  share(id: number): number {
    return (this.count(id) + 0.2) / (this.total + 1);
  }

  /** The natural logarithm of the chance of `second` after `first`, smoothed after Witten and Bell. */
  logChance(first: number, second: number, pairs: number = this.pairCount(first, second)): number {
    if (first < 0) return Math.log(this.share(second));
    const { starts } = this.table.following, reserve = 2 * (starts[first + 1]! - starts[first]!) + 1;
    return Math.log((pairs + reserve * this.share(second)) / (this.count(first) + reserve));
  }

  /** The logarithm of how much more often the pair occurs than by chance; near 0 where the counts can't tell. */
  association(first: number, second: number, pairs: number = this.pairCount(first, second)): number {
    return Math.log((pairs + 0.3) / (this.count(first) * this.share(second) + 0.3));
  }

  /** How well a phrase from `first` to `last` fits where `word` occurs: its mean association with those neighbours. */
  substitutability(word: number, first: number, last: number): number {
    if (word < 0) return 0;
    const before = this.#preceding ??= transposed(this.table.following), after = this.table.following;
    let total = 0, weights = 1;
    for (const side of [before, after]) {
      const from = side.starts[word]!, to = side.starts[word + 1]!;
      for (let i = from; i < to; i += Math.ceil((to - from) / COMPARED_NEIGHBOURS)) {
        const other = side.ids[i]!, weight = Math.sqrt(side.counts[i]!);
        total += weight * (side === before ? this.association(other, first) : this.association(last, other));
        weights += weight;
      }
    }
    return total / weights;
  }
}

/** Where each of some runs starts when they are laid end to end, and then where the last one ends. */
export function startsOf(sizes: Uint32Array): Uint32Array {
  const starts = new Uint32Array(sizes.length + 1);
  for (let i = 0; i < sizes.length; i++) starts[i + 1] = starts[i]! + sizes[i]!;
  return starts;
}

function transposed({ starts, ids, counts }: NgramNeighbours): NgramNeighbours {
  const sizes = new Uint32Array(starts.length - 1);
  for (let i = 0; i < ids.length; i++) sizes[ids[i]!]!++;
  const result = { starts: startsOf(sizes), ids: ids.slice(), counts: counts.slice() };
  const next = result.starts.slice();
  for (let word = 0; word < sizes.length; word++) {
    for (let i = starts[word]!; i < starts[word + 1]!; i++) {
      const at = next[ids[i]!]!++;
      result.ids[at] = word;
      result.counts[at] = counts[i]!;
    }
  }
  return result;
}
