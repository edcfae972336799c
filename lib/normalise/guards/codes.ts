/** Links, identifiers, signs and pieces of words, which stay as they are whatever a model says. */
import { hasCapital, hasDigit, hasLetter } from "../../text/token_kinds.ts";
import type { Span } from "../text_edit.ts";
import type { Site } from "./site.ts";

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

/** Soft hyphens, zero-width marks, and what people type for an apostrophe. The tokeniser cuts a word at each. */
const JOINER = String.raw`(?:\p{Cf}|[´‘\x60ʼ′]|\\')`;
const JOINED_BEFORE = new RegExp(String.raw`\p{L}${JOINER}$`, "u");
const JOINED_AFTER = new RegExp(String.raw`^(?:${JOINER}\p{L}|['’]t\b)`, "u");
/** Nouns after which one letter is a label. */
const LABELLED =
  /\b(size|type|grade|class|vitamin|plan|section|block|row|level|zone|bay|phase|model|letter) $/i;

/** Whether the text is a piece of a word, a sign in a name or a command, or a letter that labels something. */
export function isPartOfSomething({ before, from, after }: Site, to: string): boolean {
  if (JOINED_BEFORE.test(before) || JOINED_AFTER.test(after)) return true;
  if (/[\p{Cf}ʼ\ufb00-\ufb06]/u.test(from)) return to.toLowerCase() !== from.normalize("NFKC").toLowerCase();
  if (from.includes("&")) {
    const word = /\S*$/.exec(before)![0] + from + /^\S*/.exec(after)![0];
    return /&&|(?<!\p{L})\p{Lu}{1,2}&\p{Lu}{1,2}(?!\p{L})/u.test(word) ||
      /\p{L}{2}\.\p{L}{1,3} $/u.test(before);
  }
  if (from.endsWith("#")) return /\b(enter|press|dial|typ|key)\w* [\d*]*#$/i.test(before + from);
  return /^\p{L}$/u.test(from) && (LABELLED.test(before) || /\ban? $/.test(before) && hasCapital(from));
}
