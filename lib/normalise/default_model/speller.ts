/** Weighs an unlisted word against the words that it may be a slip for. All scores are natural logarithms. */
import type { Ngrams } from "../../learn/ngrams.ts";
import { keyboardCost } from "../../spelling/channel/mod.ts";
import { EditIndex } from "../../spelling/edit_index.ts";
import { englishWords, isEnglish, isOtherSpelling } from "../../spelling/english.ts";
import { AToZLetterModel } from "../../spelling/letter_model.ts";

/** The share of running words that are right, and yet neither listed nor counted. */
const NEW_WORD = Math.log(0.004);
/** The same for a given word built from a listed one, such as `rebolted`. */
const DERIVED_WORD = -17;
/** By length, the same for a given short string, which is often an acronym. */
const SHORT_STRING = [0, 0, 0, -13, -16];
/** Costs, as in `keyboardCost`. */
const COST = { lostSpace: 7.5, plural: 4, cutShort: 6, plainSlip: 6.5 };
/** A slip may be this many times commoner than its cost says before its count shows it to be a term. */
const SLIP_SPREAD = 20;
const MAX_REMEMBERED = 50_000;

const FUNCTION_WORD =
  /^(a|the|and|or|but|to|of|at|for|from|with|his|her|him|he|she|it|was|were|had|that|when|while)$/;
const PREFIX = /^(re|un|de|non|pre|mis|sub|over|under|out|hyper|multi|semi|anti|mid)(?=.{3})/;
const SUFFIX = /(?<=.{4})(s|ers?|able|less|ness|man|men|ways?)$/;

/** What a word may stand for, each with its score out of context. The word itself comes first. */
export type Guesses = { words: string[]; score: number }[];

export function isListed(word: string): boolean {
  return isEnglish(word) || isOtherSpelling(word);
}

/** Scores each guess by Bayes's rule: how common the word is, less the keyboard channel's cost of the slips. */
export class NoisyChannel {
  readonly #index: EditIndex;
  readonly #letters: AToZLetterModel;
  /** For each start of a word, the share of the commonest word that it may abbreviate. */
  readonly #begun = new Map<string, number>();
  readonly #remembered = new Map<string, Guesses>();

  constructor(private readonly ngrams: Ngrams, private readonly names: ReadonlySet<string>) {
    const counted = ngrams.table.words.filter((word) => /^[a-z]+$/.test(word) && isListed(word));
    const uncounted = [...englishWords()].flatMap(([word, size]) =>
      size <= 35 && ngrams.idOf(word) < 0 ? word : []
    );
    this.#index = new EditIndex([...counted, ...uncounted], counted.length);
    for (const word of counted) {
      for (let end = 3; end < word.length - 1; end++) {
        this.#begun.getOrInsert(word.slice(0, end), this.#share(word));
      }
    }
    this.#letters = new AToZLetterModel(ngrams.table.words.filter((word) => /^[a-z]+$/.test(word)));
  }

  /** `word` holds only `a` to `z`. */
  guesses(word: string): Guesses {
    let guesses = this.#remembered.get(word);
    if (guesses) return guesses;
    if (this.#remembered.size >= MAX_REMEMBERED) this.#remembered.clear();
    // A copy, since a slice would keep the whole text that it was cut from in memory.
    word = [...word].join("");
    const splits = this.#splits(word),
      lostSpaces = splits.filter(({ words }) => words.some((part) => FUNCTION_WORD.test(part)));
    // Any other two words written as one are more often a term, such as "belthead", than a slip.
    const asCompound = Math.max(
      ...splits.filter((split) => !lostSpaces.includes(split)).map(({ score }) => score),
    );
    const others = [...this.#respellings(word), ...lostSpaces].sort((a, b) => b.score - a.score).slice(0, 5);
    this.#remembered.set(
      word,
      guesses = [{ words: [word], score: Math.max(this.#asWritten(word, others), asCompound) }, ...others],
    );
    return guesses;
  }

  #share(word: string): number {
    return this.ngrams.share(this.ngrams.idOf(word));
  }

  #asWritten(word: string, others: Guesses): number {
    const { ngrams } = this, count = ngrams.count(ngrams.idOf(word));
    const slips = 2 + SLIP_SPREAD * ngrams.total * Math.exp(others[0]?.score ?? -Infinity);
    const derived = [PREFIX, SUFFIX].some((affix) => affix.test(word) && isListed(word.replace(affix, "")));
    return Math.max(
      Math.log(Math.max(count - slips, 0) / ngrams.total),
      NEW_WORD + this.#letters.logChance(word),
      derived ? DERIVED_WORD : -Infinity,
      this.names.has(word) ? Math.log((count + 3) / ngrams.total) : -Infinity,
      word.endsWith("s")
        ? Math.log(ngrams.count(ngrams.idOf(word.slice(0, -1))) / ngrams.total) - COST.plural
        : -Infinity,
      SHORT_STRING[word.length] ?? -Infinity,
      Math.log(this.#begun.get(word) ?? 0) - COST.cutShort,
    );
  }

  #respellings(word: string): Guesses {
    const slips = word.length > 6 ? 2 : 1;
    return this.#index.near(word, slips).flatMap(({ word: meant }) => {
      const cost = keyboardCost(word, meant, slips), isRare = this.ngrams.count(this.ngrams.idOf(meant)) < 2;
      // A short or a rare word is within a slip of too many strings, and two extra letters may be another word.
      if (
        cost > COST.plainSlip && (word.length === 3 || meant.length < 4 || isRare) ||
        meant.length < word.length - 1
      ) return [];
      return { words: [meant], score: Math.log(this.#share(meant)) - cost };
    });
  }

  #splits(word: string): Guesses {
    const { ngrams } = this, guesses: Guesses = [];
    for (let cut = 1; cut < word.length - 1; cut++) {
      const words = [word.slice(0, cut), word.slice(cut)];
      const count = ngrams.pairCount(ngrams.idOf(words[0]!), ngrams.idOf(words[1]!));
      if (count > 0 && words.every(isWholeWord)) {
        guesses.push({ words, score: Math.log(count / ngrams.total) - COST.lostSpace });
      }
    }
    return guesses;
  }
}

/** Whether a string is a word in everyday use, and not a listed curiosity that is more often a piece of one. */
export function isWholeWord(word: string): boolean {
  if (word.length === 1) return word === "a" || word === "i";
  return (englishWords().get(word) ?? Infinity) <= (word.length === 2 ? 10 : word.length === 3 ? 35 : 70);
}
