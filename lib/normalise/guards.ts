/** What stays as it is, whatever a model says. */
import { hasDigit, hasLetter } from "../text/token_kinds.ts";
import type { Span } from "./text_edit.ts";

const ENDINGS = "com|org|net|gov|edu|info|io|ly|co\\.uk|pdf|docx?|xlsx?|pptx?|csv|txt|jpe?g|png|zip";
/** A stretch between spaces that holds a link, an e-mail address, a path or a file name. */
const ADDRESS = new RegExp(
  String.raw`://|\bwww\.|\w@[\w-]+\.\w|\\\w|^\W?/\w+/|\w\.(${ENDINGS})\b`,
  "i",
);
/** Mentions, hashtags, HTML's entities and tags, masks such as `<id>`, and a number's sign or point. */
const TAG =
  /@[\p{L}\p{N}_]+|#(\d+\p{L}{2})?[\p{L}_][\p{L}\p{N}_]*|&#?\w{1,10};|<\/?[a-z]\w{0,20}( ?\/)?>|(?<!\S)[.-](?=\d)/giu;

/** The links, addresses and tags of a line. */
export function fixedSpans(line: string): Span[] {
  if (!/[@#&<\\/]|[.-]\w/.test(line)) return [];
  return [...line.matchAll(/\S+/g).filter(([stretch]) => ADDRESS.test(stretch)), ...line.matchAll(TAG)]
    .map(({ 0: found, index }) => ({ start: index, end: index + found.length }));
}

const numbersOf = (text: string): string => text.match(/\p{N}+([.,:/-]\p{N}+)*/gu)?.join(" ") ?? "";

/**
 * Whether a model's edit would harm a number, an identifier or an emoji, or hide text behind a mask such as `<id>`.
 * A measurement may be spelt out around its numbers (`10'h`), and one digit in a word may stand for letters (`2day`).
 */
export function isHarmful(from: string, to: string): boolean {
  if (/<\w+>/.test(to) || /_|\p{Extended_Pictographic}/u.test(from)) return true;
  if (!hasDigit(from)) return false;
  if (!hasLetter(from)) return true;
  if (/^(\p{Ll}*\d\p{Ll}*|\p{L}*\d\p{L}{2,}|\p{L}{2,}\d)$/u.test(from) && /^\D+$/.test(to)) return false;
  return !/^\d/.test(from) || !to.includes(" ") || numbersOf(from) !== numbersOf(to);
}
