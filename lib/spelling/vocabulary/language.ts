/** Tells a line of another language from one of English, however badly that is spelt. */
import type { Vocabulary } from "./vocabulary.ts";

/** Words up to this size are everyday English. */
const EVERYDAY = 40;

/** Whether a line's tokens, in lower case, are mostly of another language. Numbers and marks are passed over. */
export function isOtherLanguage(words: readonly string[], vocabulary: Vocabulary): boolean {
  let english = 0;
  const others: string[] = [];
  for (const word of words) {
    if (word.length < 2 || word.charCodeAt(0) < 97) continue;
    if (vocabulary.wordSize(word) > EVERYDAY) others.push(word);
    else if (!vocabulary.isForeign(word) && 2 * ++english > words.length) return false;
  }
  if (others.length <= english) return false;
  // Two or three letters are as likely an abbreviation, so they tell only if they are common in one language.
  let long = 0;
  const short = new Map<number, number>();
  for (const word of new Set(others)) {
    if (/[^\P{L}a-z]/u.test(word) || word.length > 3 && vocabulary.isForeign(word)) long++;
    else {
      for (let bits = vocabulary.languagesOf(word); bits; bits &= bits - 1) {
        short.set(bits & -bits, (short.get(bits & -bits) ?? 0) + 1);
      }
    }
  }
  const foreign = long + Math.max(0, ...short.values());
  return foreign >= 2 && foreign > english && 3 * foreign >= others.length;
}
