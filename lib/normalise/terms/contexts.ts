/** Where a term's sense depends on a neighbour, as that of `l` does in `type l`, the two make a term of their own. */
import { commonest, countOf } from "../../base/collections.ts";
import type { Vocabulary } from "../../spelling/vocabulary/mod.ts";
import type { Occurrence, ReadText } from "./occurrences.ts";

/** A reading that is less sure than this says that the term is right as it stands there. */
const PLAUSIBLE = 0.2;
/** A phrase must settle this many occurrences to be worth a row. */
const LEAST_GAIN = 2;
const MOST_PHRASES = 6;

/** What the model takes an occurrence to mean. */
export function senseOf({ key, reading }: Occurrence): string {
  return reading && (reading.isMade || reading.confidence >= PLAUSIBLE) ? reading.to : key;
}

/** The occurrence at `i` joined with the one before or after it, if that is a number or a word that stays. */
function joined({ text, occurrences }: ReadText, i: number, side: -1 | 1): Occurrence | undefined {
  const own = occurrences[i]!, other = occurrences[i + side];
  if (!other || senseOf(other) !== other.key || !/^(\p{L}+|<n>)$/u.test(other.key)) return undefined;
  const [first, second] = side < 0 ? [other, own] : [own, other];
  if (!/^ +$/.test(text.slice(first.end, second.start))) return undefined;
  // One of something is singular, so `1 min` is not `<n> min`.
  const neighbour = side < 0 && text.slice(other.start, other.end) === "1" ? "1" : other.key;
  const beside = (term: string): string =>
    (side < 0 ? `${neighbour} ${term}` : `${term} ${neighbour}`).trim();
  const reading = own.reading && { ...own.reading, to: beside(own.reading.to) };
  return { start: first.start, end: second.end, key: beside(own.key), reading };
}

interface Use {
  sense: string;
  /** The keys of the phrases with the word before, and with the word after. */
  phrases: (string | undefined)[];
}

const most = (counts: Iterable<number>): number => [...counts].reduce((a, b) => Math.max(a, b), 0);

/** The phrase that leaves the fewest uses with another sense than their term's commonest, if it gains enough. */
function bestPhrase(uses: readonly Use[], mayJoin: (phrase: string) => boolean): string | undefined {
  const senses = countOf(uses.map(({ sense }) => sense)), byPhrase = new Map<string, string[]>();
  if (senses.size < 2) return undefined;
  for (const { sense, phrases } of uses) {
    for (const phrase of phrases) if (phrase) byPhrase.getOrInsertComputed(phrase, () => []).push(sense);
  }
  const gains = new Map<string, number>();
  for (const [phrase, inside] of byPhrase) {
    const own = countOf(inside), settled = most(own.values());
    const rest = most([...senses].map(([sense, count]) => count - (own.get(sense) ?? 0)));
    const gain = settled + rest - most(senses.values());
    if (gain >= LEAST_GAIN && settled >= 0.8 * inside.length && mayJoin(phrase)) gains.set(phrase, gain);
  }
  return commonest(gains, 1)[0]?.[0];
}

/** The phrases of a file that are terms of their own. */
export class Contexts {
  /** For each term, its phrases. */
  readonly #phrases = new Map<string, Set<string>>();

  constructor(sample: readonly ReadText[], vocabulary: Vocabulary) {
    const uses = new Map<string, Use[]>();
    for (const { occurrences } of sample) {
      for (const one of occurrences) {
        if (senseOf(one) !== one.key || /^[b-hj-z]$/.test(one.key)) {
          uses.getOrInsertComputed(one.key, () => []);
        }
      }
    }
    for (const read of sample) {
      read.occurrences.forEach((one, i) =>
        uses.get(one.key)?.push({
          sense: senseOf(one),
          phrases: [joined(read, i, -1)?.key, joined(read, i, 1)?.key],
        })
      );
    }
    for (let [key, open] of uses) {
      const neighbourIn = (phrase: string): string =>
        phrase.endsWith(` ${key}`) ? phrase.slice(0, -key.length - 1) : phrase.slice(key.length + 1);
      // A phrase hides its neighbour from the model and from other answers, so that must be a right word.
      const mayJoin = (phrase: string): boolean =>
        /^(<n>|1)$/.test(neighbourIn(phrase)) || vocabulary.wordSize(neighbourIn(phrase)) <= 50;
      const phrases = new Set<string>();
      while (phrases.size < MOST_PHRASES) {
        const phrase = bestPhrase(open, mayJoin) ?? (key.length === 1 ? labelIn(open, mayJoin) : undefined);
        if (phrase === undefined) break;
        phrases.add(phrase);
        open = open.filter((use) => !use.phrases.includes(phrase));
      }
      if (phrases.size > 0) this.#phrases.set(key, phrases);
    }
  }

  /** A text's occurrences, each as its phrase where it has one. The neighbour is still counted as itself. */
  applied(read: ReadText): Occurrence[] {
    return read.occurrences.map((one, i) => {
      const phrases = this.#phrases.get(one.key);
      return phrases &&
          [joined(read, i, -1), joined(read, i, 1)].find((phrase) => phrase && phrases.has(phrase.key)) ||
        one;
    });
  }

  /** The term that a phrase was split from. */
  termOf(phrase: string): string | undefined {
    const words = phrase.split(" ");
    return [words.slice(1).join(" "), words.slice(0, -1).join(" ")].find((key) =>
      this.#phrases.get(key)?.has(phrase)
    );
  }
}

/** A letter that often follows one noun labels it, even if the model knows no other sense of the letter. */
function labelIn(uses: readonly Use[], mayJoin: (phrase: string) => boolean): string | undefined {
  const before = uses.flatMap(({ phrases: [phrase], sense }) => phrase?.endsWith(` ${sense}`) ? phrase : []);
  const [phrase = "", count = 0] = commonest(countOf(before), 1)[0] ?? [];
  const isNoun = /^\p{L}{4,} /u.test(phrase) && !/^(with|from|into|onto|that|their) /.test(phrase);
  return isNoun && count >= Math.max(5, 0.2 * uses.length) && count <= uses.length - 5 && mayJoin(phrase)
    ? phrase
    : undefined;
}
