/** What a model makes of a form that it was never taught is a guess. */
import { shortenRepeats } from "../../../spelling/keys.ts";
import { UNLISTED, type Vocabulary } from "../../../spelling/vocabulary/mod.ts";
import { editDistance, isSubsequence } from "../../../text/edit_distance.ts";
import { hasDigit, hasLetter } from "../../../text/token_kinds.ts";
import { lettersOf } from "../site.ts";
import { ALWAYS, type Case, isSupported, NEVER } from "./case.ts";
import { sizeOf, SURELY_RIGHT } from "./right_words.ts";

const PREFIX = /^(?:re|un|de|pre|non|mis|dis|over|under|sub|anti|co|inter|multi|semi|micro)-?(?=.{4})/;

/** Whether an unlisted word is made as right words are: `rechocked`, `lockable`. */
function isDerived(word: string, vocabulary: Vocabulary): boolean {
  const stems = [word.replace(PREFIX, ""), word.replace(/(?<=.{4})(able|less|ness|wise|like)$/, "")];
  return stems.some((stem) => stem !== word && vocabulary.wordSize(stem) <= SURELY_RIGHT);
}

/** Whether a form that training never changed so is safely taken for a slip. */
export function isSlip(found: Case): boolean {
  const { row: { vocabulary, tokens, training }, edit, written, from, to } = found;
  const [was, is] = [lettersOf(from), lettersOf(to)], stem = from.replace(/'s$/, "");
  const isMadeUp = (word: string): boolean =>
    !hasDigit(word) && sizeOf(word, vocabulary) > 80 && !training.knows(word);
  if (to.split(/[ .,]+/).some((word) => hasLetter(word) && isMadeUp(word))) return false;
  // As `broke.The`.
  if (/\p{L}{2}[.,]\p{L}{2}/u.test(from) && /[.,] /.test(to)) return found.setting !== "other";
  // As a wagon's mark, `CRDX 10016`.
  if (written !== from && from.length < 6 && /^\d{4}/.test(tokens[edit.end] ?? "")) return false;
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
  if (!isNear && was[0] !== is[0] && 2 * editDistance(was, is) > Math.max(was.length, is.length)) {
    return false;
  }
  if (!isNear || sizeOf(to, vocabulary) > 50) {
    return isSupported(found, NEVER, 2, listed === UNLISTED ? -2 : 0, ALWAYS);
  }
  if (listed < UNLISTED || was === is) return isSupported(found, NEVER, 2, 0, ALWAYS);
  if (was.length > 6) return isSupported(found, -1, ALWAYS, ALWAYS, ALWAYS);
  return isSupported(found, was.length > 3 ? 2 : 4, was.length > 4 ? -2 : 2, ALWAYS, ALWAYS);
}
