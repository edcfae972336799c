/** Names, acronyms, letters and quoted foreign words, which a model takes for short forms. */
import { UNLISTED } from "../../../spelling/vocabulary/mod.ts";
import { hasDigit } from "../../../text/token_kinds.ts";
import { lettersOf, namesSide } from "../site.ts";
import { ALWAYS, type Case, isSupported, NEVER } from "./case.ts";
import { isCapitals, isTitled } from "./row.ts";
import { isChat } from "./tokens.ts";

const DETERMINER = /^(the|an?|his|her|its|our|their|my|your)$/i;

const SUBJECTS_VERB = /^(was|is|ha[ds]|said|told|saw|went|drove|took|got|and|\p{Ll}{2,}ed)$/u;
const PERSON =
  /^(employee|operator|patient|supervisor|mechanic|doctor|pilot|customer|driver|he|she|they|it|this|that)$/;

export function mayChangeLetter(found: Case): boolean {
  const { row, edit: { start, end }, written, from, lesson } = found;
  const { tokens } = row, [before = "", after = ""] = [tokens[start - 1], tokens[end]];
  if (lesson.count === 0 || lesson.count === Infinity) return lesson.count > 0;
  const site = row.siteOf(found.edit);
  if (namesSide({ ...site, after: site.after.replace(/^ [."]/, "") }, found.to)) {
    return found.setting !== "other";
  }
  // As in `20' w`.
  if (/^['"]+$/.test(before) && hasDigit(tokens[start - 2] ?? "")) return row.isFamiliar;
  const isLetter = (token = ""): boolean => /^[b-hj-mo-qs-tv-z]$/i.test(token);
  const isListed = /^(,|and|or)$/i.test(after) && isLetter(tokens[end + 1]) ||
    /^(,|and|or)$/i.test(before) && isLetter(tokens[start - 2]) ||
    before === "to" && tokens[start - 2] === "a";
  if (
    isListed || !row.training.isChat && !/^[\p{L}.]+$|^\d(st|nd|rd|th)$/u.test(after) ||
    [before, after].some((token) => /^[-=+*<>'_]$/.test(token))
  ) return false;
  if (row.capitalsTell && written !== from && !row.opensSentence(start)) {
    const isInitial = isTitled(before) && after === "." && isTitled(tokens[end + 1]);
    if (/^(left|right)$/.test(found.to) && found.setting !== "hasty") return false;
    return !isInitial && isSupported(found, 4, 1.5, 1.5, lesson.isPlain ? -3 : 0);
  }
  if (lesson.isPlain) return isSupported(found, row.isSentence ? 4 : 1, 0, -3, ALWAYS);
  return isSupported(found, 4, 1.5, 0.5, -2);
}

/** Whether a word's capital, or the capitals beside it, show it to be a name or part of one. */
export function isName(found: Case): boolean {
  const { row, edit: { start, end }, written, from, lesson } = found;
  const { tokens, vocabulary } = row, size = vocabulary.nameSize(from.replace(/'s$/, ""));
  const next = tokens[tokens[end] === "." ? end + 1 : end] ?? "";
  if (lesson.count === Infinity) return false;
  const isOnlyName = (token = ""): boolean =>
    vocabulary.wordSize(token.toLowerCase()) > 70 && vocabulary.nameSize(token.toLowerCase()) <= 70;
  // As `da` in `leonardo da vinci`, and `rt` in `on rt 9`, which need no capitals.
  if (vocabulary.languagesOf(from) !== 0 && isOnlyName(tokens[start - 1]) && isOnlyName(next)) return true;
  if (found.to === "retweet" && /^\d/.test(next) && found.setting !== "hasty") return true;
  if (!row.capitalsTell) return false;
  // As `de` in `Vincent de Paul`.
  if (!isTitled(written)) {
    return isTitled(next) && vocabulary.languagesOf(from) !== 0 && (row.isSentence || isOnlyName(next));
  }
  if (found.to.includes("'") && lettersOf(from) === lettersOf(found.to) && size > 50) return false;
  const isOwnName = (token: string): boolean => {
    const word = token.toLowerCase();
    return isTitled(token) && !isChat(word) &&
      (vocabulary.wordSize(word) > 35 || vocabulary.nameSize(word) <= 50 ||
        row.isSentence && token === tokens[end]);
  };
  const isAfterName = !row.opensSentence(start) &&
    (!row.opensSentence(start - 1) && isOwnName(tokens[start - 1]!));
  const isAfterTitle =
    /^(mrs?|ms|miss|dr) ?\.?$/i.test(tokens.slice(Math.max(start - 2, 0), start).join("")) ||
    /^(mrs?|ms|miss|dr)\.?$/i.test(tokens[start - 1] ?? "");
  if (isAfterTitle) return true;
  // A name needs no article, as in `Hamer was driving`.
  const isSubject = found.setting !== "hasty" && row.isSentence && SUBJECTS_VERB.test(next);
  if (isSubject && lesson.count < 10 && (size < UNLISTED || from.length < 4) && !PERSON.test(found.to)) {
    return true;
  }
  const isListedWithName = /^(and|or)$/.test(tokens[start - 1] ?? "") && isTitled(tokens[start - 2]) &&
    !row.opensSentence(start - 2);
  if (isOwnName(next) || isAfterName || isListedWithName) {
    return !isSupported(found, NEVER, NEVER, 3, size > 60 && lesson.count > 2 ? -1 : 3);
  }
  if (lesson.count === 0) {
    if (size < UNLISTED) return true;
    return row.opensSentence(start)
      ? from.length < 7 && !isSupported(found, 2, 2, 2, 0)
      : !isSupported(found, 3, 3, 3, 0);
  }
  if (size > 60 || lesson.count >= 50) {
    return !row.opensSentence(start) && !isSupported(found, 2, 0, -1, ALWAYS);
  }
  return !isSupported(found, 3, 3, row.opensSentence(start) ? 1.5 : 3, lesson.count > 2 ? -1 : 1.5);
}

/** Whether capitals among small letters show a word to be an acronym. */
export function isAcronym(found: Case): boolean {
  const { row, edit: { start, end }, written, from, to, lesson } = found, { tokens, vocabulary } = row;
  if (!row.capitalsTell || !isCapitals(written) || lesson.count === Infinity) return false;
  if (isCapitals(tokens[start - 1]) && isCapitals(tokens[end]) || from.length > 5) return false;
  // As the state in `Fargo, ND`.
  if (from.length === 2 && tokens[start - 1] === "," && isTitled(tokens[start - 2]) && lesson.count < 100) {
    return true;
  }
  if (lesson.count === 0) return !isSupported(found, NEVER, NEVER, NEVER, 3);
  if (
    row.training.isChat && DETERMINER.test(tokens[start - 1] ?? "") &&
    (found.setting !== "hasty" || /^(the|an?)$/.test(tokens[start - 1]!))
  ) {
    return true;
  }
  // An acronym is right as it stands, unless training spelt it out again and again.
  if (lesson.count < (row.training.isSmall ? 2 : 20) && !row.training.isTiny) {
    return !isSupported(found, NEVER, NEVER, 1.5, -1);
  }
  if (to.includes("'") && found.setting !== "hasty" && vocabulary.acronymSize(from) < UNLISTED) return true;
  if (to.includes(" ") || to.includes("'") || lesson.count >= 100) {
    return !isSupported(
      found,
      lesson.count < 100 ? NEVER : row.training.isChat ? 4 : 0,
      ALWAYS,
      ALWAYS,
      ALWAYS,
    );
  }
  const isListed = vocabulary.acronymSize(from) <= 60 && tokens[start - 1] === ",";
  return !(isListed ? isSupported(found, NEVER, 4, 4, 4) : isSupported(found, 4, 3, 1.5, -1));
}

/** Whether a word of another language stands beside another. */
export function isQuoted({ row: { tokens, vocabulary }, edit: { start, end }, from }: Case): boolean {
  return vocabulary.isForeign(from) && [tokens[start - 1], tokens[end]].some((token = "") => {
    const word = token.toLowerCase();
    return word.length > 2 && vocabulary.isForeign(word) && vocabulary.wordSize(word) > 40;
  });
}

/** Whether an edit of capitals alone may be made: in the model's own kind of row, or as it was taught a name. */
export function mayChangeCapitals({ row, written, from, lesson, setting }: Case): boolean {
  if (row.takesCapitals || lesson.count === Infinity) return true;
  return setting !== "other" && written === from && row.vocabulary.wordSize(from) > 70;
}
