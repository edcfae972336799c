import { type Dialect, SIZE_CLASSES, WORD_LISTS } from "./scowl.ts";

let sizes: Map<string, number> | undefined, otherSpellings: typeof sizes;

/** American English words (SCOWL, by Kevin Atkinson), each with its size class. Needs no download. */
export function englishWords(): ReadonlyMap<string, number> {
  return sizes ??= wordsOf(["english", "american"]);
}

/** Whether a word has the British, Australian or Canadian spelling, as `tyre` does. */
export function isOtherSpelling(word: string): boolean {
  return (otherSpellings ??= wordsOf(["british", "australian", "canadian"])).has(word.toLowerCase());
}

/** The dialects' words in lower case, each with the first size class that has it. */
function wordsOf(dialects: readonly Dialect[]): Map<string, number> {
  const found = new Map([["i", 10]]);
  SIZE_CLASSES.forEach((size, i) => {
    for (const dialect of dialects) {
      for (const word of WORD_LISTS[dialect][i]!) found.getOrInsert(word.toLowerCase(), size);
    }
  });
  return found;
}

const CALENDAR = new Set(
  ("january february march april may june july august september october november december " +
    "monday tuesday wednesday thursday friday saturday sunday").split(" "),
);

/**
 * Whether a token is an English word, with a possessive or contraction, or several joined by `-` or `/`.
 *
 * ```ts
 * console.assert(isEnglish("shoulder") && !isEnglish("sholder"));
 * ```
 */
export function isEnglish(token: string): boolean {
  const stem = token.toLowerCase().replace(/^can't$|^won't$/, "can").replace(/(n't|'(s|d|m|re|ve|ll)?)$/, "");
  return stem.split(/[-/]/).every((part) => englishWords().has(part) || CALENDAR.has(part));
}
