/** A right word is changed only as the model was taught, and where its neighbours allow. */
import { isOtherSpelling } from "../../../spelling/english.ts";
import { UNLISTED, type Vocabulary } from "../../../spelling/vocabulary/mod.ts";
import { hasLetter } from "../../../text/token_kinds.ts";
import { lettersOf } from "../site.ts";
import { ALWAYS, type Case, isSupported, NEVER } from "./case.ts";

/** Larger sizes hold many misspellings and short forms. */
export const SURELY_RIGHT = 70;

/** The size of the rarest of a text's words. */
export function sizeOf(text: string, vocabulary: Vocabulary): number {
  const parts = text.replace(/'s?$/, "").split(/[ /-]+/).filter(hasLetter);
  const sizes = parts.map((part) =>
    part.length === 1 && text.includes("/") ? UNLISTED : vocabulary.wordSize(part)
  );
  return Math.min(vocabulary.wordSize(text), Math.max(...sizes));
}

/** Words up to this size are in everyday use. */
export const EVERYDAY = 35;
/** Of these, `her`, `this` and `that` may stand alone. */
const BEFORE_NOUN = /^(the|an?|no|his|its|our|their|my|your|any|each|every|of|for|with|from|by)$/i;
const BEFORE_VERB = /^(to|can|may|might|will|[wc]ould|not|root|probable|was|is|gonna|\w+n'?t)$/i;
const SUBJECT = /^(i|u|you|s?he|we|they|it|i'?m|it'?s|my|ur|your|there|that'?s)$/i;
const LINK = /^(because|with|about|until|i'll|won't|can't|it's|we're|we'll|though|please|and)$/;

/** Whether a word stands where a noun does, as `cause` in `a good cause`, and would become one that can't. */
function isNounThere({ row, edit: { start, end }, from, to }: Case): boolean {
  if (!LINK.test(to)) return false;
  const [second = "", before = "", after = "."] = [start - 2, start - 1, end].map((i) => row.tokens[i]);
  if (BEFORE_NOUN.test(before)) return !/^(of|for|with|from|by|no)$/i.test(before) || !SUBJECT.test(after);
  if (SUBJECT.test(after)) return false;
  if (from === "cause" && (BEFORE_VERB.test(before) || BEFORE_NOUN.test(second))) return true;
  return /^([.!?,;:]|is|was)$/i.test(after) && to !== "though" && !to.endsWith("n't") ||
    BEFORE_NOUN.test(second) && /^(of|for)$/i.test(after) && row.fit({ start, end }, from)[0] > 0;
}

/** Whether a right word may be changed. */
export function mayChangeWord(found: Case): boolean {
  const { row, from, to, lesson, fit, support, setting } = found, { vocabulary, training } = row;
  const size = sizeOf(from, vocabulary), isInField = setting === "hasty" || setting === "own";
  if (lettersOf(from) === lettersOf(to) && !to.includes("'") && isInField) {
    // Unless it was taught, a word is not cut in two: `under standing`.
    return lesson.count > 0 || /[ /-]/.test(from) || size > 50;
  }
  if (/^(cant|wont)$/.test(from) && to.includes("'")) return true;
  if (lesson.count === 0) {
    return to === `${from}g` && vocabulary.wordSize(to) <= 50 && isSupported(found, NEVER, NEVER, 0, -1);
  }
  if (isNounThere(found)) return false;
  if (size <= EVERYDAY && /^(the|an?)$/i.test(row.tokens[found.edit.start - 1] ?? "") && training.isChat) {
    return isSupported(found, NEVER, 4, 2, 2);
  }
  if (
    setting === "other" &&
    (row.isSentence || size <= EVERYDAY || isOtherSpelling(from) || isOtherSpelling(to))
  ) {
    return false;
  }
  if (!lesson.isPlain) {
    return lesson.count > 1 && lesson.share >= 0.5
      ? isSupported(found, NEVER, 4, 1, -2)
      : isSupported(found, NEVER, 4, 2, 0);
  }
  if (size <= EVERYDAY && lesson.count < 10) return isSupported(found, NEVER, 2, training.isTiny ? 0 : 1, -3);
  const isOutOfPlace = support < (setting === "hasty" ? -4 : -1) && fit < -2;
  return training.isSmall && setting !== "other" ||
    !isOutOfPlace && isSupported(found, 2, -3, ALWAYS, ALWAYS);
}

/** Whether a right word would go, though it repeats no neighbour. */
export function dropsWord(
  { row: { tokens, vocabulary }, edit: { start, end }, from, to, lesson }: Case,
): boolean {
  const kept = to.split(" "), words = from.split(" ");
  if (lesson.count === Infinity || to !== "" && !kept.every((word) => words.includes(word))) return false;
  const near = [...kept, tokens[start - 1]?.toLowerCase(), tokens[end]?.toLowerCase()];
  return words.some((word) => word.length > 1 && !near.includes(word) && vocabulary.wordSize(word) <= 50);
}
