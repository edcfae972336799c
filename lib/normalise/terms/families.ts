/** Gathers each term's misspellings, plurals and other forms under it, so that one answer covers them all. */
import { answerFor, type Variant } from "../../files/variants.ts";
import { editDistance } from "../../text/edit_distance.ts";
import type { Candidate } from "./candidates.ts";
import type { FileWords } from "./chance.ts";

/** A term, and the variants that its answer covers. */
export interface Family {
  head: Candidate;
  members: { candidate: Candidate; variant: Variant }[];
}

/** A word shorter than this has too many neighbours for one of them to be taken for its misspelling. */
const SHORTEST_MISSPELT = 5;

const deletions = (
  word: string,
): string[] => [word, ...Array.from(word, (_, i) => word.slice(0, i) + word.slice(i + 1))];

function isOneSlip(a: string, b: string): boolean {
  if (editDistance(a, b) === 1) return true;
  const i = Array.from(a).findIndex((letter, at) => letter !== b[at]);
  return a.length === b.length && a.slice(0, i) + a[i + 1] + a[i] + a.slice(i + 2) === b;
}

/** Finds the terms of which another may be a variant. */
class Heads {
  readonly #byDeletion = new Map<string, Candidate[]>();
  readonly #byGuess = new Map<string, Candidate>();

  /** The candidates come commonest first. */
  constructor(private readonly all: ReadonlyMap<string, Candidate>, private readonly words: FileWords) {
    for (const candidate of all.values()) {
      const { key, count } = candidate.tally;
      if (candidate.to !== key && !candidate.isMixed) this.#byGuess.getOrInsert(candidate.to, candidate);
      if (count < 3 || key.length < SHORTEST_MISSPELT - 1 || !/^\p{L}+$/u.test(key)) continue;
      for (const shorter of new Set(deletions(key))) {
        this.#byDeletion.getOrInsertComputed(shorter, () => []).push(candidate);
      }
    }
  }

  /** Each term of which this one may be a variant, with the form that it would have, the likeliest first. */
  *of(candidate: Candidate): Generator<[head: Candidate | undefined, form?: string]> {
    const { key, count } = candidate.tally, isWord = this.words.isWord(key);
    const short = (stem: string): Candidate | undefined => {
      const head = this.all.get(stem);
      return head && !head.isPlain && stem.length > 1 ? head : undefined;
    };
    const far = (head?: Candidate): Candidate | undefined =>
      head && head.tally.count >= 4 * count ? head : undefined;
    const sure = (head?: Candidate): Candidate | undefined =>
      head && !this.words.isWord(head.tally.key) ? head : undefined;
    if (key.endsWith("-")) {
      // In a code, such as `hp-200`, the term would be replaced too.
      if (!this.all.has(`${key}<n>`)) yield [sure(short(key.slice(0, -1))), "*-"];
      return;
    }
    if (key.startsWith("-")) return yield [sure(short(key.slice(1))), "-*"];
    if (key.endsWith("s") && (!isWord || !candidate.isPlain || this.words.vocabulary.wordSize(key) > 35)) {
      const head = short(key.slice(0, -1)) ??
        (/(s|x|z|ch|sh)es$/.test(key) ? short(key.slice(0, -2)) : undefined);
      // Two letters and an `s` are as often another short form.
      if (
        head &&
        (key.length > 3 || candidate.to !== key ||
          far(head) && key.length === 3 && !isWord && candidate.otherGuesses.length === 0 &&
            head.to === head.tally.key)
      ) {
        yield [head, "plural"];
      }
    }
    if (/^<n>[\p{L}/]+$/u.test(key)) yield [far(short(key.slice(3))), "<n> *"];
    if (/^[\p{L}/]+<n>$/u.test(key) && candidate.to !== key) yield [far(short(key.slice(0, -3))), "* <n>"];
    if (isWord || !/^\p{L}+$/u.test(key)) return;
    if (candidate.to !== key) {
      const sibling = this.#byGuess.get(candidate.to);
      if (sibling && editDistance(sibling.tally.key, key) <= 2) yield [far(sibling)];
    }
    const near = deletions(key).flatMap((shorter) => this.#byDeletion.get(shorter) ?? [])
      .filter(({ tally }) => tally.count >= 3 * count && isOneSlip(key, tally.key))
      .sort((a, b) => b.tally.count - a.tally.count);
    for (const head of near) {
      const isLong = Math.max(key.length, head.tally.key.length) >= SHORTEST_MISSPELT;
      if (candidate.to !== key || isLong && this.#looksMisspelt(candidate, head)) yield [head];
    }
  }

  /** Names and codes differ by one letter too, and a word's own ending is no slip. */
  #looksMisspelt({ tally, chance }: Candidate, head: Candidate): boolean {
    const { key, count } = tally, { vocabulary } = this.words;
    if (head.isPlain) return chance >= 0.5;
    return Math.min(vocabulary.wordSize(key), vocabulary.nameSize(key)) > 80 &&
      tally.beforeNumber < count / 2 &&
      key[0] === head.tally.key[0] && key !== `${head.tally.key}d`;
  }
}

/** The candidates in families. A candidate joins one only if the family's guess does to it what its own would. */
export function familiesOf(candidates: readonly Candidate[], words: FileWords): Family[] {
  const sorted = candidates.toSorted((a, b) =>
    b.tally.count - a.tally.count || a.tally.key.length - b.tally.key.length
  );
  const heads = new Heads(new Map(sorted.map((candidate) => [candidate.tally.key, candidate])), words);
  const families = new Map<Candidate, Family>(sorted.map((head) => [head, { head, members: [] }]));
  for (const candidate of sorted) {
    if (candidate.isMixed || families.get(candidate)!.members.length > 0) continue;
    const from = candidate.tally.key;
    for (const [head, form] of heads.of(candidate)) {
      const family = head && head !== candidate && !head.isMixed ? families.get(head) : undefined;
      const variant = form === undefined ? { from } : { from, form };
      if (
        !family || candidate.to !== from && candidate.to !== answerFor(variant, head!.tally.key, head!.to)
      ) continue;
      family.members.push({ candidate, variant });
      families.delete(candidate);
      break;
    }
  }
  return [...families.values()];
}
