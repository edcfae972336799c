/** Names, acronyms, letters and quoted foreign words, which a model takes for short forms. */
import { UNLISTED } from "../../../spelling/vocabulary/mod.ts";
import { hasDigit } from "../../../text/token_kinds.ts";
import { lettersOf } from "../site.ts";
import { ALWAYS, type Case, isSupported, NEVER } from "./case.ts";
import { isCapitals, isTitled } from "./row.ts";
import { isChat } from "./tokens.ts";

export const DETERMINER = /^(the|an?|his|her|its|our|their|my|your)$/i;

export function mayChangeLetter(found: Case): boolean {
  const { row, edit: { start, end }, written, from, lesson } = found;
  const { tokens } = row, [before = "", after = ""] = [tokens[start - 1], tokens[end]];
  if (lesson.count === 0 || lesson.count === Infinity) return lesson.count > 0;
  // As in `20' w`.
  if (/^['"]+$/.test(before) && hasDigit(tokens[start - 2] ?? "")) return row.isFamiliar;
  const isLetter = (token = ""): boolean => /^[b-hj-mo-qs-tv-z]$/i.test(token);
  const isListed = /^(,|and|or)$/i.test(after) && isLetter(tokens[end + 1]) ||
    /^(,|and|or)$/i.test(before) && isLetter(tokens[start - 2]);
  if (
    isListed || !row.training.isChat && !/^[\p{L}.]+$|^\d(st|nd|rd|th)$/u.test(after) ||
    [before, after].some((token) => /^[-=+*<>'_]$/.test(token))
  ) return false;
  if (row.capitalsTell && written !== from && !row.opensSentence(start)) {
    const isInitial = isTitled(before) && after === "." && isTitled(tokens[end + 1]);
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
  if (!row.capitalsTell || lesson.count === Infinity) return false;
  // As `de` in `Vincent de Paul`.
  if (!isTitled(written)) return isTitled(next) && vocabulary.languagesOf(from) !== 0 && row.isSentence;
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
  if (isOwnName(next) || isAfterName) {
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
  if (lesson.count === 0) return !isSupported(found, NEVER, NEVER, NEVER, 3);
  if (row.training.isChat && found.setting !== "hasty" && DETERMINER.test(tokens[start - 1] ?? "")) {
    return true;
  }
  if (to.includes(" ") || to.includes("'") || lesson.count >= 100) {
    return !isSupported(found, 4, ALWAYS, ALWAYS, ALWAYS);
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
