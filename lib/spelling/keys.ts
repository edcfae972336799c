/** Ways to blur a spelling, so that its variants meet under one key. */
import { doubleMetaphone } from "double-metaphone";

/** Whether text is one run of the letters a to z. Most tokens are, and this is far quicker than a Unicode pattern. */
export function isPlain(text: string): boolean {
  for (let i = 0; i < text.length; i++) if (text.charCodeAt(i) < 97 || text.charCodeAt(i) > 122) return false;
  return text !== "";
}

/** Cuts every run of one character to at most `most`: `sooo` gives `so`, or `soo`. */
export function shortenRepeats(text: string, most = 1): string {
  let result = "", from = 0, run = 1;
  for (let i = 1; i < text.length; i++) {
    run = text.charCodeAt(i) === text.charCodeAt(i - 1) ? run + 1 : 1;
    if (run <= most) continue;
    result += text.slice(from, i);
    from = i + 1;
  }
  return from === 0 ? text : result + text.slice(from);
}

/** Lower-case text less its accents, spaces and punctuation: `x-cut` and `x cut` give `xcut`. */
export function bareKey(text: string): string {
  return isPlain(text) ? text : text.normalize("NFD").replace(/[^\p{L}\p{N}]+/gu, "");
}

/** The first letter and the consonants after it: `bearing` and `brng` give `brng`. */
export function skeletonKey(text: string): string {
  const bare = bareKey(text);
  return shortenRepeats(bare.slice(0, 1) + bare.slice(1).replace(/[aeiouy]+/g, ""));
}

/** How a word sounds, by Double Metaphone: `phone` and `fone` give `FN`. Empty outside the Latin alphabet. */
export function soundKey(text: string): string {
  return doubleMetaphone(shortenRepeats(bareKey(text), 2))[0];
}

/** Every run of digits as one `0`. */
export function numberKey(text: string): string {
  return isPlain(text) ? text : text.replace(/\p{N}+/gu, "0");
}

/** Every run of letters as `a`, and of digits as `0`: `cv-12` gives `a-0`. */
export function shapeKey(text: string): string {
  return isPlain(text) ? "a" : numberKey(text).replace(/[\p{L}\p{M}]+/gu, "a");
}
