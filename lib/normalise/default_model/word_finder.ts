import { EditIndex, letterBits } from "../../spelling/edit_index.ts";
import { isSubsequence } from "../../text/edit_distance.ts";

/** How many words with one initial are searched for completions. */
const MOST_COMPLETED = 500;
/** How many words are read under each deletion of a string. */
const EFFORT = 32;
/** How many words are found. */
const MOST = 5;

/** Finds the words that a string may be a slip for, or a short form of. */
export class WordFinder {
  readonly #index: EditIndex;
  readonly #initials = new Map<string, { words: string[]; bits: number[] }>();

  /** The words come likeliest first. Those after the first `common` are found only one slip away. */
  constructor(words: readonly string[], common: number = words.length) {
    this.#index = new EditIndex(words, common);
    for (const word of words) {
      const group = this.#initials.getOrInsertComputed(word[0]!, () => ({ words: [], bits: [] }));
      if (group.words.length === MOST_COMPLETED) continue;
      group.words.push(word);
      group.bits.push(letterBits(word));
    }
  }

  /** `sholder` finds `shoulder`. Only one slip is allowed up to five letters, or if it must be `close`. */
  near(text: string, close: boolean): string[] {
    return this.#index.near(text, text.length > 5 && !close ? 2 : 1, EFFORT).slice(0, MOST).map(({ word }) =>
      word
    );
  }

  /** `hyd` finds `hydraulic`, and `mgmt` finds `management`. */
  completions(text: string): string[] {
    const { words = [], bits = [] } = this.#initials.get(text[0]!) ?? {}, needed = letterBits(text);
    const found: string[] = [];
    for (let i = 0; i < words.length && found.length < MOST; i++) {
      if (needed & ~bits[i]!) continue;
      if (words[i]!.length > text.length + 1 && isSubsequence(text, words[i]!)) found.push(words[i]!);
    }
    return found;
  }
}
