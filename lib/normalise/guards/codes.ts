/** Links, identifiers, signs and pieces of words, which stay as they are whatever a model says. */
import { hasCapital, hasDigit, hasLetter } from "../../text/token_kinds.ts";
import type { Span } from "../text_edit.ts";
import { isSoundedOut } from "./quantity.ts";
import { type Guard, lettersOf, namesSide, type Site } from "./site.ts";

const ENDINGS = "com|org|net|gov|edu|info|io|ly|co\\.uk|pdf|docx?|xlsx?|pptx?|csv|txt|jpe?g|png|zip";
/** What shows a stretch between spaces to hold a link, an e-mail address, a path or a file name. */
const ADDRESS = new RegExp(
  String.raw`://|\bwww\.|\w@[\w-]+\.\w|\\\w|(?<!\S)[^\w\s]?/\w+/|\w\.(${ENDINGS})\b`,
  "i",
);
/** The same, and a little more, but quick to look for. */
const MAY_BE_ADDRESS = new RegExp(String.raw`[@\\]|/(?<!\w/)|\.(?:${ENDINGS})\b|\.(?<=www\.)`, "i");
/** Mentions, hashtags, HTML's entities and tags, masks such as `<id>`, and a number's sign or point. */
const TAG =
  /@[\p{L}\p{N}_]+|#(\d+\p{L}{2})?[\p{L}_][\p{L}\p{N}_]*|&#?\w{1,10};|<\/?[a-z]\w{0,20}( ?\/)?>|(?<!\S)[.-](?=\d)/giu;
const MAY_BE_TAG = /[@#&<]\S|[.-]\d(?<!\S..)/;

/** The links, addresses and tags of a line. */
export function fixedSpans(line: string): Span[] {
  const found: RegExpExecArray[] = [];
  if (MAY_BE_ADDRESS.test(line)) {
    for (const stretch of line.matchAll(/\S+/g)) if (ADDRESS.test(stretch[0])) found.push(stretch);
  }
  if (MAY_BE_TAG.test(line)) { for (const tag of line.matchAll(TAG)) found.push(tag); }
  return found.map(({ 0: text, index }) => ({ start: index, end: index + text.length }));
}

/**
 * Whether an edit would harm a number, an identifier or an emoji, or hide text behind a mask such as `<id>`. The
 * words round a number may be spelt out (`10'h`, `NR4`), and one digit in a word may stand for letters (`2day`).
 */
export const breaksCode: Guard = (from, to) => {
  if (/<\w+>/.test(to) || /_|\p{Extended_Pictographic}/u.test(from)) return true;
  if (!hasDigit(from) || isSoundedOut(from, to)) return false;
  if (!hasLetter(from)) return !(/[#@&'"%°]/.test(from) && hasDigit(to) && hasLetter(to));
  if (/^(\d+(st|nd|rd|th)|x ?\d|\d ?x$)/i.test(from)) return false;
  if (!/ |\d-\p{L}+-/u.test(to)) return true;
  if (/^\d/.test(from)) return false;
  const [, letters] = /^([\p{L}/#. ]+)\d+(?:[./]\d+)?[\p{L}/ ]*$/u.exec(from) ?? [];
  return letters === undefined || !hasDigit(to) || letters.length < 3 && lettersOf(from) === lettersOf(to) &&
      !/^(a[ts]|by|i[ns]|o[fnr]|to)$/i.test(letters);
};

/** Soft hyphens, zero-width marks, and what people type for an apostrophe. The tokeniser cuts a word at each. */
const JOINER = String.raw`(?:\p{Cf}|[´‘\x60ʼ′＇‛‐‑\ufffd]|\\+'|â€™|&(?:#0?39|#x27|#8217|apos|rsquo);)`;
const JOINED_BEFORE = new RegExp(String.raw`\p{L}${JOINER}$`, "u");
const JOINED_AFTER = new RegExp(String.raw`^(?:${JOINER}\p{L}|€™|\.?['’]s\b(?<=\...)|['’]t\b)`, "iu");
/** The two halves of `didn't`, whatever stands between them. */
const STEM = "(?:ca|wo|ai|do|does|did|is|are|was|were|has|have|had|could|would|should|must|need)n";
const GAP = String.raw`[^\p{L}\p{N}]{1,3}`;
const NEGATED = new RegExp(String.raw`\b${STEM}(\P{L}*)$`, "iu"),
  BEFORE_T = new RegExp(String.raw`^${GAP}t\b`, "iu");
const AFTER_N = new RegExp(String.raw`\b${STEM}${GAP}$`, "iu");

/** Whether the text is a piece of a word. Most stand between spaces, which is quickly seen. */
export function isPieceOfWord({ before, after }: Site): boolean {
  return before.at(-1) !== " " && JOINED_BEFORE.test(before.slice(-9)) ||
    after[0] !== " " && JOINED_AFTER.test(after);
}

/** Whether the text is half of a negation that was typed apart, as in `didn t`. */
export const isHalfOfNegation: Guard = (from) => {
  const [, start] = /^(\P{L}*)t\b/iu.exec(from) ?? [], [, end] = NEGATED.exec(from) ?? [];
  if (start === undefined && end === undefined) return false;
  return ({ before, after }) =>
    end !== undefined && BEFORE_T.test(end + after) || start !== undefined && AFTER_N.test(before + start);
};

/** Nouns after which one letter is a label. */
const LABELLED = new RegExp(
  String
    .raw`\b(size|type|grade|class|vitamin|plan|section|block|row|level|zone|bay|phase|model|letter|gate|` +
    String.raw`appendix|annex|option|hepatitis|group|category|taxiway|figure|exhibit|team|press) $`,
  "i",
);
/** Nouns before which it is a shape or a name. */
const SHAPED = /^[ -](turn|bolt|clamp|clip|joint|bracket|ring(?! f)|beam|shaped?|axis|key|value|factor)s?\b/i;

function isLabel(site: Site, to: string): boolean {
  const { before, from, after } = site;
  const isInitial = /(?<!\p{L})\p{L}\.$/u.test(before) || /^\.\p{L}(?!\p{L})/u.test(after) ||
    /\p{Lu}\p{Ll}+\.? $/u.test(before) && /^\. \p{Lu}\p{Ll}/u.test(after) && !namesSide(site, to);
  const isInFace = /(?<!\S)[:;=]-?$/.test(before),
    isInFormula = /[=<>^] ?$/.test(before) || /^ ?[=<>^]/.test(after);
  return isInitial || isInFace || isInFormula && !namesSide(site, to) || LABELLED.test(before) ||
    SHAPED.test(after) && to.toLowerCase() !== "and" ||
    /\ban? $/.test(before) && hasCapital(from) && !namesSide(site, to);
}

function isInNameOrCommand({ before, from, after }: Site): boolean {
  const word = before.slice(before.lastIndexOf(" ") + 1) + from + /^\S*/.exec(after)![0];
  if (word !== from) return /&&|(?<!\p{L})\p{Lu}{1,2}&\p{Lu}{1,2}(?!\p{L})/u.test(word);
  return from === "&&" || /\p{Ll}{2}\.\p{Ll}{1,3} $|(?<!\S)[.~]?\/\S+ $|= ?\w+ $/u.test(before) ||
    /(?<!\S)[b-z] $/.test(before) && /^ (0x\w+|\d+|[a-z])(?![\w/])/.test(after) && !/\b[lr] $/.test(before);
}

/** Whether a `+` adds numbers or letters, or marks a grade or a pole, and joins no two words. */
function isInSum({ before, from, after }: Site): boolean {
  return !/\p{L}{2}\.? ?\+ ?\p{L}{2}/u.test(before.slice(-4) + from + after.slice(0, 3)) ||
    before.includes("=");
}

/** Whether a `#` is a key or a sharp. */
function isKey({ before, from, after }: Site): boolean {
  return /\b((enter|press|dial|typ|key|code|pin)\w*( is| was| the)? [\d*]*|[a-g])#$/i.test(before + from) &&
      !/^ ?\d/.test(after) || /^ (key|sign|symbol|button)\b/i.test(after) || /\*(#?\d+)?$/.test(before);
}

/** The apostrophe of `doesn´t`, alone or with the start of its word. */
const EDGE_OF_WORD = /['’´‘`ʼ′\\]$/;

/** Whether the text has a ligature or a hidden mark, is a sign in a name or a command, or labels something. */
export const isPartOfSomething: Guard = (from, to) => {
  if (/[\p{Cf}ʼ\ufb00-\ufb06]/u.test(from)) return to.toLowerCase() !== from.normalize("NFKC").toLowerCase();
  if (EDGE_OF_WORD.test(from) && !/['’]/.test(to)) {
    return ({ before, after }) =>
      /\p{L}$/u.test(before + from.replace(/\P{L}+$/u, "")) && /^\p{L}/u.test(after);
  }
  if (from.includes("&")) return isInNameOrCommand;
  if ([...from.matchAll(/[=*^|]/g)].some(([sign]) => !to.includes(sign) && !/equal|times/i.test(to))) {
    return true;
  }
  if (from.includes("+") && !to.includes("+")) return isInSum;
  if (from.endsWith("#")) return isKey;
  // As in `PG&E`.
  if (/^\p{Lu}{2}$/u.test(from)) {
    return ({ before, after }) =>
      /^&\p{Lu}\b/u.test(after) || before.endsWith("&") && /\b\p{Lu}&$/u.test(before);
  }
  return /^\p{L}$/u.test(from) && ((site) => isLabel(site, to));
};
