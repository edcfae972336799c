/**
 * Terms of two words. Where a term's sense depends on a neighbour, as that of `l` does in `type l`, the two make a
 * term of their own. So do two words that may be one, as `mile post` may.
 */
import { commonest, countOf } from "../../base/collections.ts";
import type { Vocabulary } from "../../spelling/vocabulary/mod.ts";
import type { ReadText } from "./occurrences.ts";
import type { Occurrence } from "./readings.ts";

/** A reading that is less sure than this says that the term is right as it stands there. */
const PLAUSIBLE = 0.2;
/** A phrase must settle this many occurrences to be worth a row. */
const LEAST_GAIN = 2;
const MOST_PHRASES = 6;
/** Terms that are often part of something longer: `type l`, `w/shop`. */
const BOUND = /^([b-hj-z]|w\/)$/;
/** A word with a larger share of general English than this says nothing of its neighbour. */
const FUNCTION_WORD_SHARE = 0.001;

/** What the model takes an occurrence to mean. */
function senseOf({ key, reading }: Occurrence): string {
  return reading && (reading.isMade || reading.confidence >= PLAUSIBLE) ? reading.to : key;
}

/** The occurrence at `i` joined with the one before or after it, if that is a number or a word that stays. */
function joined({ text, occurrences }: ReadText, i: number, side: -1 | 1): Occurrence | undefined {
  const own = occurrences[i]!, other = occurrences[i + side];
  if (!other || senseOf(other) !== other.key || !/^(\p{L}+|<n>)$/u.test(other.key)) return undefined;
  const [first, second] = side < 0 ? [other, own] : [own, other], gap = text.slice(first.end, second.start);
  if (!/^ *$/.test(gap)) return undefined;
  const beside = (term: string, space: string): string =>
    (side < 0 ? other.key + space + term : term + space + other.key).trim();
  const reading = own.reading && { ...own.reading, to: beside(own.reading.to, " ") };
  return { start: first.start, end: second.end, key: beside(own.key, gap && " "), reading };
}

interface Use {
  sense: string;
  /** The keys of its phrases with the word before and with the word after, where they can be terms. */
  before?: string;
  after?: string;
}

const most = (counts: Iterable<number>): number => [...counts].reduce((a, b) => Math.max(a, b), 0);

/** The phrase that leaves the fewest uses with another sense than their term's commonest, if it gains enough. */
function bestPhrase(uses: readonly Use[]): string | undefined {
  const senses = countOf(uses.map(({ sense }) => sense)), byPhrase = new Map<string, string[]>();
  if (senses.size < 2) return undefined;
  for (const { sense, before, after } of uses) {
    for (const phrase of [before, after]) {
      if (phrase) byPhrase.getOrInsertComputed(phrase, () => []).push(sense);
    }
  }
  const gains = new Map<string, number>();
  for (const [phrase, inside] of byPhrase) {
    const own = countOf(inside), settled = most(own.values());
    const rest = most([...senses].map(([sense, count]) => count - (own.get(sense) ?? 0)));
    const gain = settled + rest - most(senses.values());
    if (gain >= LEAST_GAIN && settled >= 0.8 * inside.length) gains.set(phrase, gain);
  }
  return commonest(gains, 1)[0]?.[0];
}

/** The phrases of a file that are terms of their own. */
export class Contexts {
  /** The term that each phrase was split from. */
  readonly #terms = new Map<string, string>();
  /** Pairs of words that may be one word. */
  readonly #compounds = new Set<string>();
  /** The terms that begin or have such a phrase. */
  readonly #keys = new Set<string>();

  constructor(sample: readonly ReadText[], private readonly vocabulary: Vocabulary) {
    for (const [key, uses] of this.#usesIn(sample)) this.#split(key, uses);
    this.#findCompounds(sample);
  }

  /** A text's occurrences, each as its phrase where it has one. The neighbour is still counted as itself. */
  applied(read: ReadText): Occurrence[] {
    return read.occurrences.map((one, i) => {
      if (!this.#keys.has(one.key)) return one;
      const before = joined(read, i, -1), after = joined(read, i, 1);
      if (before && this.#terms.get(before.key) === one.key) return before;
      return after && (this.#terms.get(after.key) === one.key || this.#compounds.has(after.key))
        ? after
        : one;
    });
  }

  /** The term that a phrase was split from. */
  termOf(phrase: string): string | undefined {
    return this.#terms.get(phrase);
  }

  /** The uses of each term that may have more than one sense. */
  #usesIn(sample: readonly ReadText[]): Map<string, Use[]> {
    const uses = new Map<string, Use[]>();
    for (const { occurrences } of sample) {
      for (const one of occurrences) {
        if (senseOf(one) !== one.key && /\p{L}/u.test(one.key.replaceAll("<n>", "")) || BOUND.test(one.key)) {
          uses.getOrInsertComputed(one.key, () => []);
        }
      }
    }
    for (const read of sample) {
      // A phrase hides its neighbour from the model and from other answers, so that must be a right word.
      const phrase = (i: number, side: -1 | 1): string | undefined => {
        const { key = "" } = read.occurrences[i + side] ?? {};
        return key === "<n>" || this.vocabulary.wordSize(key) <= 50 ? joined(read, i, side)?.key : undefined;
      };
      read.occurrences.forEach((one, i) =>
        uses.get(one.key)?.push({ sense: senseOf(one), before: phrase(i, -1), after: phrase(i, 1) })
      );
    }
    return uses;
  }

  #split(key: string, uses: readonly Use[]): void {
    for (let found = 0; found < MOST_PHRASES; found++) {
      const phrase = this.#collocation(key, uses) ?? bestPhrase(uses);
      if (phrase === undefined) return;
      this.#terms.set(phrase, key);
      this.#keys.add(key);
      uses = uses.filter(({ before, after }) => before !== phrase && after !== phrase);
    }
  }

  /** A letter that often follows one noun may be its label, whatever the model makes of it. */
  #collocation(key: string, uses: readonly Use[]): string | undefined {
    if (!BOUND.test(key)) return undefined;
    const phrases = uses.flatMap(({ before, after }) => (key === "w/" ? after : before) ?? []);
    const [phrase, count] = commonest(countOf(phrases), 1)[0] ?? ["", 0];
    const neighbour = key === "w/" ? phrase.slice(2).trim() : phrase.slice(0, -2);
    const isOften = count >= Math.max(5, 0.2 * uses.length) && count <= uses.length - 2;
    return isOften && /^\p{L}{3}/u.test(neighbour) && !this.#isFunctionWord(neighbour) ? phrase : undefined;
  }

  #findCompounds(sample: readonly ReadText[]): void {
    const words = new Set<string>(), pairs = new Map<string, number>();
    for (const { text, occurrences } of sample) {
      occurrences.forEach(({ key, end, reading }, i) => {
        const next = occurrences[i + 1];
        words.add(key);
        if (reading || next?.start !== end + 1 || text[end] !== " ") return;
        const pair = `${key} ${next.key}`;
        pairs.set(pair, (pairs.get(pair) ?? 0) + 1);
      });
    }
    for (const [pair, count] of pairs) {
      if (count < LEAST_GAIN || !/^\p{L}{2,} \p{L}{2,}$/u.test(pair)) continue;
      const [first, second] = pair.split(" ") as [string, string],
        size = this.vocabulary.wordSize(first + second);
      if (size > (words.has(first + second) ? 95 : 60) || this.#isFunctionWord(first)) continue;
      this.#compounds.add(pair);
      this.#keys.add(first);
    }
  }

  #isFunctionWord(word: string): boolean {
    const { general } = this.vocabulary;
    return general.share(general.idOf(word)) > FUNCTION_WORD_SHARE;
  }
}
