/** Tells a slip or a short form from a right word that a model takes for one. */
import { isOtherSpelling } from "../../../spelling/english.ts";
import { shortenRepeats } from "../../../spelling/keys.ts";
import { UNLISTED, type Vocabulary } from "../../../spelling/vocabulary/mod.ts";
import { editDistance, isSubsequence } from "../../../text/edit_distance.ts";
import { hasDigit, hasLetter } from "../../../text/token_kinds.ts";
import { lettersOf } from "../site.ts";
import { ALWAYS, type Case, isSupported, NEVER } from "./case.ts";
import { isAcronym, isName, isQuoted, mayChangeLetter } from "./names.ts";
import { isTitled } from "./row.ts";

/** Larger sizes hold many misspellings and short forms. */
const SURELY_RIGHT = 70;
const PREFIX = /^(?:re|un|de|pre|non|mis|dis|over|under|sub|anti|co|inter|multi|semi|micro)-?(?=.{4})/;

/** The size of the rarest of a text's words. */
function sizeOf(text: string, vocabulary: Vocabulary): number {
  const parts = text.replace(/'s?$/, "").split(/[ /-]+/).filter(hasLetter);
  const sizes = parts.map((part) =>
    part.length === 1 && text.includes("/") ? UNLISTED : vocabulary.wordSize(part)
  );
  return Math.min(vocabulary.wordSize(text), Math.max(...sizes));
}

/** Whether an unlisted word is made as right words are: `rechocked`, `lockable`. */
function isDerived(word: string, vocabulary: Vocabulary): boolean {
  const stems = [word.replace(PREFIX, ""), word.replace(/(?<=.{4})(able|less|ness|wise|like)$/, "")];
  return stems.some((stem) => stem !== word && vocabulary.wordSize(stem) <= SURELY_RIGHT);
}

/** Words up to this size are in everyday use. */
const EVERYDAY = 35;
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

/** Whether a right word may be changed: only as the model was taught, and where its neighbours allow. */
function mayChangeWord(found: Case): boolean {
  const { row, from, to, lesson, fit, support, setting } = found, { vocabulary, training } = row;
  const size = sizeOf(from, vocabulary), isInField = setting === "hasty" || setting === "own";
  if (lettersOf(from) === lettersOf(to) && !to.includes("'") && isInField) {
    // Unless it was taught, a word is not cut in two: `under standing`.
    return lesson.count > 0 || /[ /-]/.test(from) || size > 50;
  }
  if (/^(cant|wont)$/.test(from) && to.includes("'")) {
    return !BEFORE_NOUN.test(row.tokens[found.edit.start - 1] ?? "") &&
      !/^(to|of)$/i.test(row.tokens[found.edit.end] ?? "");
  }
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
  if (size <= EVERYDAY && lesson.count < 10 && !isInField) return isSupported(found, NEVER, 2, 0, 0);
  if (size <= EVERYDAY && training.isSmall) return isSupported(found, NEVER, 2, 0, -2);
  const isOutOfPlace = support < (setting === "hasty" ? -4 : -1) && fit < -2;
  return training.isSmall && setting !== "other" ||
    !isOutOfPlace && isSupported(found, 2, -3, ALWAYS, ALWAYS);
}

/** Whether a form that training never changed so is safely taken for a slip. */
function isSlip(found: Case): boolean {
  const { row: { vocabulary, tokens }, edit, written, from, to } = found;
  const [was, is] = [lettersOf(from), lettersOf(to)], stem = from.replace(/'s$/, "");
  // As `15'h` and `40lbs`.
  if (/^[\d./]+(['"]\p{L}+|\p{L}{2,})$/u.test(from) && to.includes(" ")) return found.setting !== "other";
  if (/\d{3}|\dx\d/.test(from)) return isSupported(found, NEVER, NEVER, NEVER, 0);
  if (to === "" || hasDigit(from) || /\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}/u.test(written)) {
    return isSupported(found, NEVER, NEVER, was === is ? ALWAYS : 2, ALWAYS);
  }
  if (from.includes(" ") && was === is) return isSupported(found, NEVER, 0, ALWAYS, ALWAYS);
  // As in `sooo`.
  if (/(\p{L})\1\1/u.test(was) && shortenRepeats(was) === shortenRepeats(is)) return was.length > 3;
  const listed = Math.min(vocabulary.nameSize(stem), vocabulary.acronymSize(stem), vocabulary.wordSize(stem));
  if (vocabulary.isForeign(stem) || isDerived(stem, vocabulary)) return false;
  if (listed <= 80) return listed > SURELY_RIGHT && isSupported(found, NEVER, NEVER, NEVER, 0);
  // A short form has many senses, and the model would be guessing.
  if (is.length - was.length > 2 && isSubsequence(was, is)) {
    const hasStop = written !== tokens[edit.start] || tokens[edit.end] === ".";
    return isSupported(found, NEVER, NEVER, hasStop ? 2 : 0, hasStop ? 0 : -2);
  }
  const isNear = editDistance(was, is) <= (was.length < 8 ? 1 : 2) ||
    [...was].sort().join() === [...is].sort().join();
  if (!isNear || sizeOf(to, vocabulary) > 50) {
    return isSupported(found, NEVER, 2, listed === UNLISTED ? -2 : 0, ALWAYS);
  }
  if (listed < UNLISTED || was === is) return isSupported(found, NEVER, 2, 0, ALWAYS);
  if (was.length > 6) return isSupported(found, -1, ALWAYS, ALWAYS, ALWAYS);
  return isSupported(found, was.length > 3 ? 2 : 4, was.length > 4 ? -2 : 2, ALWAYS, ALWAYS);
}

/** A sign is spelt out but in a name. Marks are dropped only in the model's own kind of text. */
function mayChangeSign(found: Case): boolean {
  const {
    row: { tokens, capitalsTell, isSurelyFamiliar, training, vocabulary },
    edit: { start, end },
    to,
    lesson,
    setting,
  } = found;
  if (lesson.count === 0 || lesson.count === Infinity) return lesson.count > 0;
  const before = tokens[start - 1]?.toLowerCase() ?? "";
  // Only a short form's full stop is the model's to drop.
  if (
    found.from === "." && tokens[end] && (hasDigit(before) || before.length > 4 ||
      before.length > 3 && vocabulary.wordSize(before) <= EVERYDAY)
  ) return false;
  if (!hasLetter(to)) return setting === "own" || setting === "hasty";
  const isInName = capitalsTell && isTitled(tokens[start - 1]) && isTitled(tokens[end]) &&
    setting !== "hasty";
  const isInSum = found.from === "+" && hasDigit(tokens[end] ?? "");
  const isAtHome = setting === "hasty" || setting !== "other" && (isSurelyFamiliar || training.isTiny);
  return !isInName && !isInSum && isAtHome;
}

/** Whether an edit that changes more than capitals may be made.  */
export function mayChange(found: Case): boolean {
  const { row: { vocabulary }, from, to, lesson } = found;
  if (!hasLetter(from)) return mayChangeSign(found);
  if (isQuoted(found)) return false;
  if (/^\p{L}$/u.test(from)) return mayChangeLetter(found);
  if (isName(found) || isAcronym(found)) return false;
  if (!hasDigit(from) && sizeOf(from, vocabulary) <= SURELY_RIGHT) return mayChangeWord(found);
  if (lesson.count === 0) return isSlip(found);
  // As `a.m.`, `4x4` and `2nd`, which are right either way.
  if (/[.\d]/.test(from) && lettersOf(from) === lettersOf(to) || /^\d+(st|nd|rd|th)$/.test(from)) {
    return isSupported(found, NEVER, NEVER, ALWAYS, ALWAYS);
  }
  if (from === to) return isSupported(found, NEVER, NEVER, ALWAYS, ALWAYS);
  // A short form has many senses, and a few sightings show only one.
  const isDoubtful = to.length > from.length + 1 && !found.row.training.isSmall &&
    lesson.count < (vocabulary.acronymSize(from) <= 60 ? 5 : 3) && (from.length < 5 && !to.includes("'"));
  if (isDoubtful) return isSupported(found, 3, 2, ALWAYS, ALWAYS);
  // In small letters among capitals that tell, it is no name and no acronym.
  const isPlainlySmall = found.row.capitalsTell && found.written === from && lesson.isPlain;
  const asName = isPlainlySmall
    ? UNLISTED
    : Math.min(vocabulary.acronymSize(from), vocabulary.nameSize(from));
  const isListed = hasDigit(from) || from.length < (lesson.isPlain ? 3 : 4) || vocabulary.isForeign(from) ||
    Math.min(asName, vocabulary.wordSize(from)) <= 80;
  return !isListed || lesson.count >= 100 || isSupported(found, 2, ALWAYS, ALWAYS, ALWAYS);
}
