/** Sends each edit to the rule for what it replaces: a sign, a letter, a name, a right word, or a form that is none. */
import { UNLISTED } from "../../../spelling/vocabulary/mod.ts";
import { hasDigit, hasLetter } from "../../../text/token_kinds.ts";
import { lettersOf } from "../site.ts";
import { ALWAYS, type Case, isSupported, NEVER } from "./case.ts";
import { isAcronym, isName, isQuoted, mayChangeLetter } from "./names.ts";
import { dropsWord, EVERYDAY, mayChangeWord, sizeOf, SURELY_RIGHT } from "./right_words.ts";
import { isTitled } from "./row.ts";
import { isSlip } from "./slips.ts";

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
  const isAtHome = setting === "hasty" || setting !== "other" && (isSurelyFamiliar || training.isTiny) ||
    setting === "own" && training.isSmall && lesson.isPlain;
  return !isInName && !isInSum && isAtHome;
}

/** Whether an edit that changes more than capitals may be made. */
export function mayChange(found: Case): boolean {
  const { row: { vocabulary }, from, lesson } = found;
  if (!hasLetter(from)) return mayChangeSign(found);
  if (isQuoted(found) || dropsWord(found)) return false;
  if (/^\p{L}$/u.test(from)) return mayChangeLetter(found);
  if (isName(found) || isAcronym(found)) return false;
  if (!hasDigit(from) && sizeOf(from, vocabulary) <= SURELY_RIGHT) return mayChangeWord(found);
  return lesson.count === 0 ? isSlip(found) : mayChangeTaught(found);
}

/** Whether a form that is no word may be changed as the model was taught. */
function mayChangeTaught(found: Case): boolean {
  const { row: { vocabulary }, from, to, lesson } = found;
  // As `a.m.`, `4x4` and `2nd`, which are right either way.
  if (/[.\d]/.test(from) && lettersOf(from) === lettersOf(to) || /^\d+(st|nd|rd|th)$/.test(from)) {
    return isSupported(found, NEVER, NEVER, ALWAYS, ALWAYS);
  }
  if (from === to) return isSupported(found, NEVER, NEVER, ALWAYS, ALWAYS);
  // A short form has many senses, and a few sightings show only one.
  const isDoubtful = to.length > from.length + 1 && !found.row.training.isSmall &&
    lesson.count < (vocabulary.acronymSize(from) <= 60 ? 5 : 3) && (from.length < 5 && !to.includes("'"));
  if (isDoubtful) return isSupported(found, 3, vocabulary.acronymSize(from) <= 60 ? 1.5 : 0, ALWAYS, ALWAYS);
  if (to.length > from.length + 1 && found.row.isSentence && lesson.count < 100) {
    return isSupported(found, 2, ALWAYS, ALWAYS, ALWAYS);
  }
  // In small letters among capitals that tell, it is no name and no acronym.
  const isPlainlySmall = found.row.capitalsTell && found.written === from && lesson.isPlain;
  const asName = isPlainlySmall
    ? UNLISTED
    : Math.min(vocabulary.acronymSize(from), vocabulary.nameSize(from));
  const isListed = hasDigit(from) || from.length < (lesson.isPlain ? 3 : 4) || vocabulary.isForeign(from) ||
    Math.min(asName, vocabulary.wordSize(from)) <= 80;
  return !isListed || lesson.count >= 100 || isSupported(found, 2, ALWAYS, ALWAYS, ALWAYS);
}
