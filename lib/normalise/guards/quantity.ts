/** No model's edit may change an amount, in digits or in words. Spelling one out, as in `2nd`, is fine. */
import { editDistance } from "../../text/edit_distance.ts";
import { hasDigit } from "../../text/token_kinds.ts";
import { type Guard, isAllEnglish, lettersOf, words } from "./site.ts";

const CARDINALS = words(
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen " +
    "seventeen eighteen nineteen",
);
const ORDINALS = words(
  "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
);
const TENS = words("twenty thirty forty fifty sixty seventy eighty ninety");
const SECOND = "2th";

/** Each number word's amount. That of an ordinal ends in `th`. */
const AMOUNTS = new Map<string, string>([
  ...CARDINALS.map((word, i) => [word, `${i}`] as const),
  ...ORDINALS.map((word, i) => [word, `${i}th`] as const),
  ...TENS.map((word, i) => [word, `${10 * i + 20}`] as const),
  ...words("hundred thousand million billion half dozen").map((word) => [word, word] as const),
  ["twice", "2"],
]);

function amountsOf(text: string): string[] {
  const found = text.toLowerCase().matchAll(
    /((?:(?<!\S)[-.])?\p{N}+(?:[.,:/-]\p{N}+)*)(st|nd|rd|th(?!k|ick|umb))?|\p{L}+/gu,
  );
  return [...found].flatMap(([word, number, ordinal]) =>
    number ? number + (ordinal ? "th" : "") : AMOUNTS.get(word) ?? []
  );
}

/** What each digit may sound or look like. */
const SOUNDS: Record<string, string> = { 0: "o", 1: "one|won", 2: "to", 3: "e", 4: "for", 8: "[aei](gh)?t" };

/** Whether a word's one digit stands for letters, as in `2day` and `gr8`. */
export function isSoundedOut(from: string, to: string): boolean {
  const [, start, digit, end] = /^(\p{L}*)(\d)(\p{L}*)$/u.exec(from) ?? [];
  if (digit === undefined || hasDigit(to) || /^(\p{Lu}\d\p{L}?|\d\p{Lu})$/u.test(from)) return false;
  if (!SOUNDS[digit] || start! + end! === "" || /^\d(st|nd|rd|th)$/i.test(from)) return false;
  const [first = "", next = ""] = [start![0], end![0]];
  return new RegExp(`^${first && `${first}.*`}(${SOUNDS[digit]}).*${next}`, "i").test(lettersOf(to));
}

/** Whether a form that is no word is this number word, misspelt or cut short, and is no nearer to another. */
function isSlipFor(from: string, to: string): boolean {
  const was = lettersOf(from), word = to.toLowerCase().match(/\p{L}+/gu)?.find((each) => AMOUNTS.has(each));
  if (!word || was.length > 2 && isAllEnglish(from)) return false;
  if (word !== lettersOf(to)) {
    return was.length > 2 && editDistance(was, lettersOf(to)) <= 1 ||
      word === "first" && was === to.match(/\b\w/g)!.join("");
  }
  const distance = editDistance(was, word);
  return was.length > 2 && word.startsWith(was) || was === "dz" && word === "dozen" ||
    distance <= 2 && distance < was.length && !isAllEnglish(from) &&
      [...AMOUNTS.keys()].every((each) => editDistance(was, each) >= distance);
}

/** Signs that are part of an amount, and the words for each. */
const SIGNS = Object.entries({
  "%": /%|per ?cent/i,
  "°": /°|degree/i,
  "<": /<|less|under/i,
  ">": />|more|greater|over/i,
  "±": /±|plus or minus/i,
  "~": /~|about|approx/i,
  "$": /\$|dollar/i,
  "£": /£|pound/i,
  "€": /€|euro/i,
});

export const changesQuantity: Guard = (from, to) => {
  if (hasDigit(to) && !hasDigit(from)) return true;
  if (
    /^(i{2,3}|vi{1,3}|ix|xi{1,2}|x{2,3}|iv)$/i.test(from) && to.length < 4 &&
    lettersOf(to) !== lettersOf(from)
  ) {
    return true;
  }
  if (SIGNS.some(([sign, spelt]) => from.includes(sign) && !spelt.test(to))) return true;
  if (/^[-–+/.,:'"x]+$/.test(from) && to === "") {
    return ({ before, after }) => /\d ?$/.test(before) && (/^ ?\d/.test(after) || /['"]/.test(from));
  }
  if (isSoundedOut(from, to) || !hasDigit(from) && lettersOf(from) === lettersOf(to)) return false;
  const was = amountsOf(from);
  // `sec` is short for the other "second".
  const is = amountsOf(to).filter((amount) => amount !== SECOND || was.includes(SECOND) || !/s/i.test(from));
  return was.join() !== is.join() && !(was.length === 0 && is.length === 1 && isSlipFor(from, to));
};
