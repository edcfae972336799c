/** IHS_RD's did-you-mean module: corrections of a word that no lexicon knows, and the features that rank them. */
import { mean } from "../../base/collections.ts";
import { EDGE, type Ngrams } from "../../learn/ngrams.ts";
import { editDistance } from "../../text/edit_distance.ts";
import { hasCapital } from "../../text/token_kinds.ts";
import { shortenRepeats } from "../../spelling/keys.ts";
import { splits } from "../../spelling/splits.ts";
import type { CanonicalLexicon } from "./canonical.ts";
import { errorScore, type SlipCounts } from "../../spelling/error_model.ts";

/** The SVM's features, in the paper's order. */
export const DID_YOU_MEAN_FEATURES = [
  "error model",
  "edit distance",
  "language model",
  "common words",
  "proper nouns",
  "changes a capitalised word",
] as const;

/** A word that the token may stand for, in lower case, with a value for each of {@link DID_YOU_MEAN_FEATURES}. */
export interface Correction {
  word: string;
  features: number[];
}

const MOST_TYPOS = 6;
const LONGEST_WORD = 40;
/** A longer run of one letter says no more than a run of this length. */
const LONGEST_RUN = 4;

export class Corrector {
  constructor(
    private readonly canonical: CanonicalLexicon,
    private readonly slips: readonly SlipCounts[],
    private readonly language: Ngrams,
  ) {}

  /**
   * The rivals for a token between two lower-case words, where an empty word is the edge of the text. The first is
   * "no correction". There are none for a correct word, or for what is not a word.
   */
  corrections(token: string, before: string, after: string): Correction[] {
    const written = token.toLowerCase(), typed = shortenRepeats(written, LONGEST_RUN);
    const isWord = typed.length <= LONGEST_WORD && /^\p{L}[\p{L}\p{M}]+$/u.test(typed);
    if (!isWord || this.canonical.has(written)) return [];
    const rivals = new Set([written, ...this.#typos(typed), ...this.#repeats(typed), ...this.#splits(typed)]);
    return Array.from(rivals, (word) => {
      const words = word.split(" "), changed = word !== written;
      return {
        word,
        features: [
          // However long a letter is drawn out, that is one slip.
          changed ? errorScore(this.slips, word, shortenRepeats(typed, 2)) : 0,
          changed ? editDistance(word, typed) : 0,
          this.#logChance([before, ...words, after]),
          mean(words.map((part) => +this.canonical.isCommon(part))),
          mean(words.map((part) => +this.canonical.isProper(part))),
          +(changed && hasCapital(token)),
        ],
      };
    });
  }

  #count(word: string): number {
    return this.language.count(this.language.idOf(word));
  }

  /** `beutiful` gives `beautiful`: the nearest words, and of those the commonest. */
  #typos(typed: string): string[] {
    const near = this.canonical.near(typed).map((found) => ({ ...found, count: this.#count(found.word) }));
    near.sort((a, b) => a.distance - b.distance || b.count - a.count);
    return near.slice(0, MOST_TYPOS).map(({ word }) => word);
  }

  /** `smileeee` gives `smile`: the words that differ only in how often letters repeat. */
  #repeats(typed: string): string[] {
    const single = shortenRepeats(typed);
    if (single === typed) return [];
    return this.canonical.near(single).map(({ word }) => word).filter((word) =>
      shortenRepeats(word) === single
    );
  }

  /** `tosee` gives `to see`: common words that the language model has seen. */
  #splits(typed: string): string[] {
    const logChance = (piece: string): number =>
      this.canonical.isCommon(piece) && this.#count(piece) > 0
        ? Math.log(this.language.share(this.language.idOf(piece)))
        : -Infinity;
    return splits(typed, logChance).map((pieces) => pieces.join(" "));
  }

  #logChance(words: readonly string[]): number {
    const ids = words.map((word) => word === "" ? EDGE : this.language.idOf(word));
    return ids.slice(1).reduce((total, id, i) => total + this.language.logChance(ids[i]!, id), 0);
  }
}
