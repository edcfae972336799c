/** What a trained model was taught, as far as its file tells. */
import { commonest, sum } from "../../../base/collections.ts";
import { isOtherLanguage, type Vocabulary } from "../../../spelling/vocabulary/mod.ts";
import type { Edit } from "../../../systems/edit.ts";
import type { Normaliser } from "../../../systems/normaliser.ts";
import type { Dictionary } from "../../../systems/post/dictionary.ts";
import { Ranker } from "../../../systems/ranker/ranker.ts";
import { isChat, isTag, isWord, wordsOf } from "./tokens.ts";

/** A saved model has these. One that was written by hand has none. */
export interface Taught {
  readonly dictionary?: Dictionary;
  readonly normaliser?: Normaliser;
  hasSeen?(token: string): boolean | undefined;
}

/** How often training gave a token one label, and what share of its sightings that was. */
export interface Lesson {
  count: number;
  share: number;
  /** It was all but always given, and too often for an accident. */
  isPlain: boolean;
}

type Labels = ReadonlyMap<string, ReadonlyMap<string, number>>;

/** Fewer training words are a list of lessons, and show no kind of text. */
const FEW_WORDS = 500;
/** With fewer than this, even a plain lesson was seldom given three times. */
const MANY_WORDS = 3000;
/** The share of the words of another field that a model has not seen is at least this. */
const UNSEEN_ELSEWHERE = 0.45;
/** No one token adds more than this to the log-odds that its row is familiar, or takes more away. */
const MOST = 4, MOST_FOR_A_RIGHT_WORD = 1.5;

const isCode = (token: string): boolean => /^\p{L}+-?\d{2}/u.test(token);

function labelsIn(dictionary: Dictionary): Labels {
  const labels = new Map<string, Map<string, number>>();
  for (const [token, [label, count]] of dictionary) {
    const counts = labels.getOrInsertComputed(token.toLowerCase(), () => new Map());
    counts.set(label.toLowerCase(), (counts.get(label.toLowerCase()) ?? 0) + count);
  }
  return labels;
}

export class Training {
  /** Whether it was too small to show a kind of text. */
  readonly isTiny: boolean;
  readonly isSmall: boolean;
  readonly isEnglish: boolean;
  readonly isChat: boolean;
  /** How often each word was seen, in lower case. */
  readonly #seen = new Map<string, number>();
  /** The words of its labels. */
  readonly #written = new Set<string>();
  readonly #total: number;
  /** Whether its rows often hold a code, as work orders do. */
  readonly #hasCodes: boolean;
  /** Whether they often have a full stop, as work orders don't. */
  readonly #hasSentences: boolean;
  /** What a word that training never saw says of a row. */
  readonly #unseen: number;
  /** What a word of its own kind of text says, on average. */
  readonly #usual: number;

  /** `isComplete` says whether `labels` has the tokens with several labels too. */
  private constructor(
    private readonly model: Taught,
    private readonly labels: Labels,
    private readonly isComplete: boolean,
    private readonly vocabulary: Vocabulary,
  ) {
    for (const [token, counts] of labels) if (isWord(token)) this.#seen.set(token, sum(counts.values()));
    for (const counts of labels.values()) {
      for (const label of counts.keys()) for (const word of label.split(" ")) this.#written.add(word);
    }
    const seen = commonest(this.#seen), total = this.#total = sum(this.#seen.values());
    this.isTiny = total < FEW_WORDS;
    this.isSmall = total < MANY_WORDS;
    this.isEnglish = !isOtherLanguage(seen.slice(0, 100).map(([word]) => word), vocabulary);
    this.isChat = 200 * sum(seen.map(([word, count]) => isChat(word) ? count : 0)) > total;
    this.#hasCodes =
      50 * sum([...labels].map(([token, counts]) => isCode(token) ? sum(counts.values()) : 0)) > total;
    // A full stop may have had several labels, and then only a ranker has kept its count.
    this.#hasSentences = labels.has(".")
      ? 200 * sum(labels.get(".")!.values()) > total
      : !isComplete && !this.#hasCodes;
    const { general } = vocabulary, covered = sum(seen.map(([word]) => general.share(general.idOf(word))));
    const unseenHere = (seen.filter(([, count]) => count === 1).length + 1) / (total + 1);
    this.#unseen = Math.min(Math.log(unseenHere / Math.max(UNSEEN_ELSEWHERE, 1 - covered)), 0);
    // Each sighting is judged by the others.
    const usual = sum(seen.map(([word, count]) => count * this.#oddsOf(word, count - 1))) / (total + 1);
    this.#usual = Math.max(usual, 0.1);
  }

  static async of(model: Taught, vocabulary: Vocabulary): Promise<Training> {
    const { normaliser, dictionary = new Map() } = model;
    return normaliser instanceof Ranker
      ? new Training(model, (await normaliser.state()).memory.labels, true, vocabulary)
      : new Training(model, labelsIn(dictionary), false, vocabulary);
  }

  /** What training says of changing `from` to `to`, both in lower case. */
  lesson(from: string, to: string, { confidence, source }: Edit): Lesson {
    if (!this.model.dictionary) return { count: Infinity, share: 1, isPlain: true };
    const counts = this.labels.get(from);
    if (!counts) {
      // A token with several labels was seen at least twice, and the model's confidence stands for its share.
      const wasSeen = !this.isComplete &&
        (source === "lookup" || from.split(" ").every((token) => this.model.hasSeen?.(token)));
      return {
        count: wasSeen ? 2 : 0,
        share: wasSeen ? confidence : 0,
        isPlain: wasSeen && confidence >= 0.9,
      };
    }
    const count = counts.get(to) ?? 0, share = count / sum(counts.values());
    return { count, share, isPlain: share >= 0.85 && count >= (this.isSmall ? 1 : 3) };
  }

  /** Whether a token that is no word marks the training set's kind of text: a tweet's tag, or a work order's code. */
  isTypical(token: string): boolean {
    return this.isChat && isTag(token) || this.#hasCodes && isCode(token);
  }

  /** Whether training saw a word, in lower case, as a token or in a label. */
  knows(word: string): boolean {
    if (!this.model.dictionary) return true;
    return this.#seen.has(word) || this.#written.has(word) || !!this.model.hasSeen?.(word);
  }

  /** Whether a row ends as training's rows may: work orders close with no full stop. */
  endsLike(tokens: readonly string[]): boolean {
    return this.#hasSentences || !tokens.at(-1)!.endsWith(".");
  }

  /** How much a row is like the training set: about 1 for a usual row of it, and 0 or less for general English. */
  likeness(tokens: readonly string[]): number {
    const words = wordsOf(tokens);
    const stops = this.#hasSentences ? 0 : tokens.filter((token) => /(^|\p{L}{4})\.$/u.test(token)).length;
    const typical = tokens.some((token) => this.isTypical(token)) ? 1 : 0;
    const odds = sum(words.map((word) => this.#oddsOf(word, this.#seen.get(word) ?? 0)));
    return (odds + MOST * (typical - stops)) / this.#usual / Math.max(words.length, 1);
  }

  /** The log-odds that a word is from the training set's kind of text, and not from general English. */
  #oddsOf(word: string, seen: number): number {
    const { general } = this.vocabulary;
    const expected = this.#total * general.share(general.idOf(word));
    if (seen === 0 && !this.isComplete && expected > 5) return 0;
    // Any text may have a rare word or a slip. An everyday word that training never saw tells more.
    if (seen === 0 && expected < 2) return this.#unseen * (expected > 0.01 ? 1 : 0.5);
    const most = this.vocabulary.wordSize(word) > 50 ? MOST : MOST_FOR_A_RIGHT_WORD;
    return Math.max(Math.min(Math.log((seen + 0.5) / (expected + 0.5)), most), -MOST);
  }
}
