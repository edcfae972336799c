/** How terse and how careless a text is. A doubtful word in careful prose is more likely to be right. */
import { LISTED_SIZE, type Word } from "./words.ts";

export interface Manner {
  /** How many words there are. */
  length: number;
  /** The share of them that are listed shorthand. */
  shorthand: number;
  /** The share that are in no list. */
  unknown: number;
  /** The share that are the commonest words, such as `the` and `was`. */
  common: number;
}

export function mannerOf(words: readonly Word[], countOf: (word: Word) => number = () => 1): Manner {
  let length = 0, shorthand = 0, unknown = 0, common = 0;
  for (const word of words) {
    if (!word.isLetters && !word.isShorthand) continue;
    const count = countOf(word);
    length += count;
    if (word.isShorthand) shorthand += count;
    else if (word.size > LISTED_SIZE) unknown += count;
    else if (word.size <= 10 && word.text.length < 5) common += count;
  }
  const all = length + 1;
  return { length, shorthand: shorthand / all, unknown: unknown / all, common: common / all };
}
