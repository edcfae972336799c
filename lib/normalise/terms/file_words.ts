import type { Vocabulary } from "../../spelling/vocabulary/mod.ts";
import { isSubsequence } from "../../text/edit_distance.ts";
import { LONGEST_SHORT_FORM, type Neighbours } from "./neighbours.ts";
import type { Tallies, Tally } from "./tally.ts";

/** A word of a larger size than this is too rare to be taken for granted. */
export const KNOWN_SIZE = 60;
const LONG_FORMS_A_LETTER = 150;

/** Whether a word is another with an ending, and so no long form of it. */
const hasEnding = (long: string, short: string): boolean =>
  /^.?(s|e[sdr]s?|ings?|ly)$/.test(long.slice(short.length));

/** The words of a file, beside those of English. */
export class FileWords {
  /** By first letter: the file's commonest right words that are long enough to be shortened. */
  readonly #longWords: Map<string, Tally[]>;
  /** For the first two to five letters of English words: the share of general text that those words have. */
  readonly #beginnings = new Map<string, number>();

  constructor(
    readonly tallies: Tallies,
    private readonly neighbours: Neighbours,
    readonly vocabulary: Vocabulary,
  ) {
    const long = [...tallies.byKey.values()].filter(({ key }) =>
      /^\p{L}{4,}$/u.test(key) && this.isWord(key)
    );
    this.#longWords = Map.groupBy(long.sort((a, b) => b.count - a.count), ({ key }) => key[0]!);
    for (const words of this.#longWords.values()) words.splice(LONG_FORMS_A_LETTER);
    const { general } = vocabulary;
    general.table.words.forEach((word, id) => {
      for (let length = 2; length <= Math.min(word.length - 3, 6); length++) {
        const start = word.slice(0, length);
        if (!tallies.byKey.has(start) || hasEnding(word, start)) continue;
        this.#beginnings.set(start, (this.#beginnings.get(start) ?? 0) + general.share(id));
      }
    });
  }

  /** Whether a term is made of English words and numbers. */
  isWord(key: string): boolean {
    return key.split(/[ -]/).every((word) =>
      /^(|<n>(st|nd|rd|th)?|\d+|a|i)$/.test(word) ||
      word.length > 1 && this.vocabulary.wordSize(word) <= KNOWN_SIZE
    );
  }

  /** A word's share of general English. */
  generalShare(word: string): number {
    const { general } = this.vocabulary;
    return general.share(general.idOf(word));
  }

  /** The share of general English that longer words with this beginning have. */
  shareAsBeginning(key: string): number {
    return this.#beginnings.get(key) ?? 0;
  }

  /** The longer word of the file that a term may be short for and that is used most as it is, and how alike they are. */
  likeliestLongForm(key: string): { long: string; likeness: number } | undefined {
    if (key.length < 2 || key.length > LONGEST_SHORT_FORM) return undefined;
    return this.#longWords.get(key[0]!)?.filter(({ key: long }) =>
      long.length >= key.length + 2 &&
      (long.startsWith(key)
        ? !/^.?(s|e[sd])$/.test(long.slice(key.length))
        : !this.isWord(key) && isSubsequence(key, long))
    ).map(({ key: long }) => ({ long, likeness: this.neighbours.likeness(key, long) })).sort((a, b) =>
      b.likeness - a.likeness
    )[0];
  }

  /** The file's commonest word that a term may be cut or squeezed from. */
  longFormOf(key: string, how: "cut" | "squeezed"): Tally | undefined {
    return this.#longWords.get(key[0]!)?.find(({ key: long }) =>
      long.length >= key.length + 2 &&
      (long.startsWith(key)
        ? how === "cut" && !hasEnding(long, key)
        : how === "squeezed" && isSubsequence(key, long))
    );
  }
}
