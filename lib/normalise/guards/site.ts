import { isEnglish } from "../../spelling/english.ts";
import { loadedVocabulary } from "../../spelling/vocabulary/mod.ts";
import type { Span } from "../text_edit.ts";

/** The text that an edit would replace, and a little of the line on each side. */
export interface Site {
  before: string;
  from: string;
  after: string;
}

/** Whether an edit is harmful at a site. */
export type Check = (site: Site) => boolean;
/** A guard looks at an edit once, and says: harmful anywhere, harmless anywhere, or what to check where it is made. */
export type Guard = (from: string, to: string) => boolean | Check;

/** Enough for three words. A guard's time then does not depend on the line's length. */
const CONTEXT = 32;

export function siteOf(line: string, { start, end }: Span): Site {
  return {
    before: line.slice(Math.max(start - CONTEXT, 0), start),
    from: line.slice(start, end),
    after: line.slice(end, end + CONTEXT),
  };
}

/** Every model of ours has loaded the vocabulary by now, and the other list takes a while to build. */
function isWord(word: string): boolean {
  const vocabulary = loadedVocabulary();
  if (!vocabulary) return isEnglish(word);
  return word.toLowerCase().replace(/'s?$/, "").split(/[-/]/).every((part) =>
    vocabulary.wordSize(part) <= 70
  );
}

/** Whether a text is only right words, so that it is no slip for something else. Initials, as in `N/A`, are none. */
export const isAllEnglish = (text: string): boolean =>
  !/^\p{L}(\/|$)/u.test(text) && text.split(/\s+/).every(isWord);

/** In lower case, with no spaces or marks. */
export const lettersOf = (text: string): string => text.toLowerCase().replace(/\P{L}/gu, "");

export const sorted = (letters: string): string => [...letters].sort().join("");

export const words = (text: string): string[] => text.split(" ");

const SIDED = new RegExp(
  String
    .raw`^[.)]? ?(hand|finger|thumb|index|middle|ring f|little|pinky|palm|wrist|(fore)?arm|elbow|shoulder|` +
    String
      .raw`eye|ear\b|cheek|hip|thigh|leg|knee|shin|calf|ankle|foot|feet|heel|toe|side|upper|lower|front|rear|` +
    String.raw`wing|main|eng|gear|wheel|\d(st|nd|rd|th))`,
  "i",
);

/** Whether `L` or `R` is spelt out before something that has a left and a right. */
export const namesSide = ({ after }: Site, to: string): boolean =>
  /^(left|right)$/i.test(to) && SIDED.test(after);
