/** Gathers each term's misspellings, plurals and other forms under it, so that one answer covers them all. */
import type { Pair } from "../../files/list_formats.ts";
import { answerFor, termKey, type Variant } from "../../files/variants.ts";
import { editDistance } from "../../text/edit_distance.ts";
import type { Candidate } from "./candidates.ts";
import type { FileWords } from "./file_words.ts";
import { SlipIndex } from "./slips.ts";

/** A term, and the variants that its answer covers. */
export interface Family {
  head: Candidate;
  members: { candidate: Candidate; variant: Variant }[];
}

/** A term of which another may be a variant, and the form that the variant would have. */
type Link = [head: Candidate | undefined, form?: string];

/** A word shorter than this has too many neighbours for one of them to be taken for its misspelling. */
const SHORTEST_MISSPELT = 5;
/** A term is this many times as common as its misspelling. */
const HEAD_START = 3;

/** Finds the terms of which another may be a variant. */
class Heads {
  readonly #all = new Map<string, Candidate>();
  readonly #slips = new SlipIndex<Candidate>();
  readonly #byGuess = new Map<string, Candidate>();

  /** The candidates come commonest first. */
  constructor(candidates: readonly Candidate[], private readonly words: FileWords) {
    for (const candidate of candidates) {
      const { key, count } = candidate.tally;
      this.#all.set(key, candidate);
      if (candidate.to !== key && !candidate.isMixed) this.#byGuess.getOrInsert(candidate.to, candidate);
      if (count >= HEAD_START && /^\p{L}{4,}$/u.test(key)) this.#slips.add(key, candidate);
    }
  }

  /** The likeliest comes first. */
  *of(candidate: Candidate): Generator<Link> {
    const { key } = candidate.tally;
    if (/^-|-$/.test(key)) return yield this.#besideHyphen(key);
    if (/^1 ?\p{L}+$/u.test(key)) {
      const unit = key.slice(1);
      yield [this.#listed(`<n>${unit}`) ?? this.#listed(unit.trim()), "one"];
    }
    yield [this.#singular(candidate), "plural"];
    if (/^<n>[\p{L}/]+$/u.test(key)) yield [this.#commoner(candidate, this.#listed(key.slice(3))), "<n> *"];
    if (this.words.isWord(key) || !/^\p{L}+$/u.test(key)) return;
    for (const head of this.#misspelt(candidate)) yield [this.#commoner(candidate, head)];
    yield* this.#runTogether(candidate);
  }

  #listed(key: string): Candidate | undefined {
    const head = this.#all.get(key);
    return head && !head.isPlain && key.length > 1 ? head : undefined;
  }

  /** A term that is likely to be a short form wherever its letters stand. */
  #shortForm(key: string): Candidate | undefined {
    return this.words.isWord(key) ? undefined : this.#listed(key);
  }

  #commoner({ tally }: Candidate, head?: Candidate): Candidate | undefined {
    return head && head.tally.count >= HEAD_START * tally.count ? head : undefined;
  }

  #besideHyphen(key: string): Link {
    // In a code, such as `hp-200`, the term would be replaced too.
    if (key.endsWith("-")) {
      return [this.#all.has(`${key}<n>`) ? undefined : this.#shortForm(key.slice(0, -1)), "*-"];
    }
    return [this.#all.has(`<n>${key}`) ? undefined : this.#shortForm(key.slice(1)), "-*"];
  }

  #singular(candidate: Candidate): Candidate | undefined {
    const { key } = candidate.tally, { vocabulary } = this.words;
    if (!key.endsWith("s") || key.endsWith("ss") || candidate.isPlain && vocabulary.wordSize(key) <= 20) {
      return undefined;
    }
    const head = this.#listed(key.slice(0, -1)) ??
      (/([sxz]|ch|sh)es$/.test(key) ? this.#listed(key.slice(0, -2)) : undefined);
    // Two letters and an `s` are as often another short form: `lh` and `lhs`.
    const isDoubtful = key.length === 3 && candidate.to === key;
    return isDoubtful
      ? candidate.otherGuesses.length === 0 ? this.#commoner(candidate, head) : undefined
      : head;
  }

  *#misspelt({ tally: { key, count, beforeNumber }, to }: Candidate): Generator<Candidate> {
    const near = this.#slips.find(key).sort((a, b) => b.tally.count - a.tally.count);
    if (to !== key) {
      const sibling = this.#byGuess.get(to);
      yield* near;
      if (sibling && key.length >= SHORTEST_MISSPELT - 1 && editDistance(sibling.tally.key, key) <= 2) {
        yield sibling;
      }
      return;
    }
    // Names and codes differ by one letter too, and a word's own ending is no slip.
    const { vocabulary } = this.words;
    if (Math.min(vocabulary.wordSize(key), vocabulary.nameSize(key)) <= 80 || beforeNumber >= count / 2) {
      return;
    }
    yield* near.filter(({ tally: { key: head }, isPlain }) =>
      Math.max(key.length, head.length) >= SHORTEST_MISSPELT && key[0] === head[0] && key !== `${head}d` &&
      key !== `${head}s` &&
      !isPlain && !this.words.isWord(head)
    );
  }

  /** A short form that has run into one of the file's words, as in `homedx`. */
  *#runTogether(candidate: Candidate): Generator<Link> {
    const { key } = candidate.tally, { vocabulary, tallies } = this.words;
    if (Math.min(vocabulary.wordSize(key), vocabulary.nameSize(key)) <= 80) return;
    const isUsual = (word: string): boolean =>
      word.length > 2 && vocabulary.wordSize(word) <= 50 && this.#all.get(word)?.isPlain === true &&
      tallies.byKey.get(word)!.count > candidate.tally.count;
    const frequent = (part: string): Candidate | undefined => {
      const head = this.#shortForm(part);
      return head && head.tally.count >= 20 * candidate.tally.count ? head : undefined;
    };
    for (let cut = 2; cut < key.length - 1; cut++) {
      const [first, second] = [key.slice(0, cut), key.slice(cut)];
      if (isUsual(first)) yield [frequent(second), `${first} *`];
      if (isUsual(second)) yield [frequent(first), `* ${second}`];
    }
  }
}

/** The variant that a link makes of a candidate, unless the term's guess would then override the model there. */
function variantOf(
  { tally: { key: from }, to }: Candidate,
  head: Candidate,
  form?: string,
): Variant | undefined {
  const term = head.tally.key, variant = form === undefined ? { from } : { from, form };
  if (to !== from) return to === answerFor(variant, term, head.to) ? variant : undefined;
  // With no guess for either, nothing says which spelling is right, so it changes only with its term.
  if (head.to === term) return { from, form: form ?? "*" };
  // Where the model knows a term and yet leaves it, as in `co-pilot` or `80m`, it is another thing there.
  return /[-<]/.test(form ?? "") ? undefined : variant;
}

/** The candidates in families. */
export function familiesOf(candidates: readonly Candidate[], words: FileWords): Family[] {
  const sorted = candidates.toSorted((a, b) =>
    b.tally.count - a.tally.count || a.tally.key.length - b.tally.key.length
  );
  const heads = new Heads(sorted, words);
  const families = new Map<Candidate, Family>(sorted.map((head) => [head, { head, members: [] }]));
  for (const candidate of sorted) {
    if (candidate.isMixed || families.get(candidate)!.members.length > 0) continue;
    for (const [head, form] of heads.of(candidate)) {
      const family = head && head !== candidate && !head.isMixed ? families.get(head) : undefined;
      const variant = family && variantOf(candidate, family.head, form);
      if (!variant) continue;
      family.members.push({ candidate, variant });
      families.delete(candidate);
      break;
    }
  }
  return [...families.values()];
}

/** The candidates that a dictionary leaves open. A new plural or misspelling of one of its terms gets a guess from it. */
export function openCandidates(
  candidates: readonly Candidate[],
  dictionary: readonly Pair[],
  words: FileWords,
): Candidate[] {
  const answers = new Map(dictionary.map(([from, to]) => [termKey(from), to])),
    slips = new SlipIndex<string>();
  for (const from of answers.keys()) if (from.length >= SHORTEST_MISSPELT) slips.add(from, from);
  return candidates.filter(({ tally }) => !answers.has(tally.key)).map((candidate) => {
    const { key } = candidate.tally, singular = key.replace(/(?<=..)s$/, "");
    if (words.isWord(key) || !/^\p{L}+$/u.test(key)) return candidate;
    const [term, form] = answers.has(singular) ? [singular, "plural"] : [slips.find(key)[0]];
    if (term === undefined) return candidate;
    const guess = answerFor({ from: key, form }, term, answers.get(term)!);
    if (guess === key || guess === candidate.to) return candidate;
    const { to, otherGuesses } = candidate, others = otherGuesses.filter((other) => other !== guess);
    // What the model does to the term is seen in the file already, so it stays the guess.
    return to === key
      ? { ...candidate, to: guess, otherGuesses: others, kind: "guess" }
      : { ...candidate, otherGuesses: [guess, ...others] };
  });
}
