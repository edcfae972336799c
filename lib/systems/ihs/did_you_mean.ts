/** IHS_RD's did-you-mean module: corrections of a word that no lexicon knows, and the features that rank them. */
import { mean } from "../../base/collections.ts";
import { type Feature, feature } from "../../learn/features.ts";
import { EDGE, type Ngrams } from "../../learn/ngrams.ts";
import { editDistance } from "../../text/edit_distance.ts";
import { hasCapital } from "../../text/token_kinds.ts";
import { logChanceOfTyping, type SlipCounts } from "../../spelling/channel/mod.ts";
import { shortenRepeats } from "../../spelling/keys.ts";
import { splits } from "../../spelling/splits.ts";
import type { CanonicalLexicon } from "./canonical.ts";

/** What did-you-mean knows: the correct words, counts of slips, and a bigram model of text. */
export interface Knowledge {
  canonical: CanonicalLexicon;
  slips: readonly SlipCounts[];
  language: Ngrams;
}

/** One correction of a token between two words. `typed` is the token in lower case, with long repeats cut. */
type Rival = Record<"token" | "typed" | "word" | "before" | "after", string> & { changed: boolean };
export type SvmFeature = Feature<(rival: Rival, knowledge: Knowledge) => number>;

/** The SVM's features, in the paper's order. */
export const SVM_FEATURES: readonly SvmFeature[] = [
  // However long a letter is drawn out, that is one slip.
  feature(
    "error model",
    "how likely the slips are",
    ({ changed, word, typed }, { slips }) =>
      changed ? logChanceOfTyping(slips, word, shortenRepeats(typed, 2)) : 0,
  ),
  feature(
    "edit distance",
    "how many edits it takes",
    ({ changed, word, typed }) => changed ? editDistance(word, typed) : 0,
  ),
  feature(
    "language model",
    "how likely it is between its neighbours",
    ({ before, word, after }, { language }) => {
      const ids = [before, ...word.split(" "), after].map((each) => each === "" ? EDGE : language.idOf(each));
      return ids.slice(1).reduce((total, id, i) => total + language.logChance(ids[i]!, id), 0);
    },
  ),
  feature(
    "common words",
    "their share of its words",
    ({ word }, { canonical }) => mean(word.split(" ").map((part) => +canonical.isCommon(part))),
  ),
  feature(
    "proper nouns",
    "their share of its words",
    ({ word }, { canonical }) => mean(word.split(" ").map((part) => +canonical.isProper(part))),
  ),
  feature(
    "changes a capitalised word",
    "whether it does",
    ({ changed, token }) => +(changed && hasCapital(token)),
  ),
];

/** A word that the token may stand for. */
export interface Correction {
  /** In lower case. */
  word: string;
  /** Error model, edit distance, language model, common words, proper nouns, and whether it changes a capitalised word. */
  features: number[];
}

const MOST_TYPOS = 6;
const LONGEST_WORD = 40;
/** A longer run of one letter says no more than a run of this length. */
const LONGEST_RUN = 4;

export class Corrector {
  private readonly canonical: CanonicalLexicon;
  private readonly language: Ngrams;

  /** Each correction has a value for each of `features`, in their order. */
  constructor(private readonly knowledge: Knowledge, private readonly features: readonly SvmFeature[]) {
    ({ canonical: this.canonical, language: this.language } = knowledge);
  }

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
      const rival = { token, typed, word, before, after, changed: word !== written };
      return { word, features: this.features.map(({ compute }) => compute(rival, this.knowledge)) };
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
}
