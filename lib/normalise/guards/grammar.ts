/** A replacement must agree with the words round it. */
import { isSubsequence } from "../../text/edit_distance.ts";
import { type Guard, lettersOf, type Site } from "./site.ts";

const UNITS = "minute|hour|second|pound|gallon|yard|mile|year|month|week|day|volt|ounce|degree|knot|" +
  "(?:kilo|centi|milli)?(?:meter|metre|gram|liter|litre)|(?:tea|table)spoon|barrel|quart|amp|watt|ton";
const UNIT = new RegExp(String.raw`\b(?:f(?:ee|oo)t|inch(?:es)?|(?:${UNITS})s?)\b`, "gi");
const ONE = /((?<![\d.,/-])(?<!\d )1(\/\d)?|\b(one|an?|per|each)) ?$|\p{L}\/$/iu;
const SEVERAL = /(?<![\w.,/#-])(\d+(\.\d+)?|two|three|four|five|six|ten|few|several) ?$/i;
/** As in `a 6 foot ladder`. */
const BEFORE_NOUN = /\ban? \d[\d.,/]*[ -]?$/i;
/** What follows a measure that describes no noun. */
const PHRASE_END =
  /^\.?($|[,;)]| (ago|later|earlier|and|or|of|before|after|from|to|in|on|at|for|when|while|away|above|below)\b)/i;

const singular = (unit: string): string => unit.replace(/^(f)eet$/i, "$1oot").replace(/(?<=inch)es$|s$/i, "");
const plural = (unit: string): string =>
  singular(unit).replace(/(?<=inch)$/i, "e").replace(/$/, "s").replace(/^(f)oots$/i, "$1eet");

export const hasUnit = (to: string): boolean => to.search(UNIT) >= 0;

/** `1 min` is one minute, `5 min ago` is five, and `gal/min` is gallons a minute. */
export function withNumber({ before, after }: Site, to: string): string {
  return to.replace(UNIT, (unit, at: number) => {
    const left = (before + to.slice(0, at)).slice(-16), right = to.slice(at + unit.length) + after;
    const ends = PHRASE_END.test(right);
    if (ONE.test(left) || !ends && BEFORE_NOUN.test(left)) return singular(unit);
    const isSeveral = ends && SEVERAL.test(left) && !BEFORE_NOUN.test(left) && !/^degree/i.test(unit);
    return isSeveral && unit === unit.toLowerCase() ? plural(unit) : unit;
  });
}

/** Whether the article fitted a short form, as in `an SCSR`, and would not fit what it stands for. */
export const breaksArticle: Guard = (from, to) => {
  // Then the article fitted no better before.
  const soundsAlike = /[aeiouy]/i.test(from) && from[0]!.toLowerCase() === to[0]?.toLowerCase();
  if (/^(?![aeioux]|hour|hon[eo]|heir)[a-z]{2}/i.test(to)) {
    return !(soundsAlike && from.length > 4) && (({ before }) => /\ban $/i.test(before.slice(-4)));
  }
  if (soundsAlike && !/^u\//i.test(from)) return false;
  return /^((?!eu|on[ec])[aeio]|u[plm]|un[^i]|hour)/i.test(to) &&
    (({ before }) => /\ba $/.test(before.slice(-3)));
};

const COUNTED = /(?<!\b(no\.?|nr|number|track|engine) )\b(two|three|four|five|six|both|several|many|few) $/i;
/** A digit may as well name one thing, as in `#2 ENG`. */
const MAY_BE_COUNTED = /(?<!(\b(no\.?|nr|number) |#))\b(all|other|[2-9]) $/i;
const PLURAL_VERB = /^\.? (were|are|have)\b/i;
const AFTER_NOUN =
  /^\.?($| (were|are|have|had|went|saw|fell|got|came|took|left|broke|said|who|on|in|at|to|from|\p{L}{2,}ed)\b)/iu;

/** Whether a plural would become a singular: `brgs` as "bearing", or `two ee were` as "employee". */
export const losesPlural: Guard = (from, to) => {
  const [was, is] = [lettersOf(from), lettersOf(to)];
  if (/(s|ly|ed|ward|people|men|left|right)$/.test(is) || was.length >= is.length - 2 || hasUnit(to)) {
    return false;
  }
  const isCutShort = /^\p{L}{2,}s$/u.test(from) && !to.includes(" ") && isSubsequence(was.slice(0, -1), is);
  if (isCutShort && !is.includes("s", 1) && !/(ce|x|ly)$/.test(is)) return true;
  return (
    { before, after },
  ) => (COUNTED.test(before)
    ? AFTER_NOUN.test(after)
    : MAY_BE_COUNTED.test(before) && PLURAL_VERB.test(after));
};

const POSSESSIVE = /(?<=\p{L})['’]s$/iu;
/** Whether a replacement keeps a final `'s` in some form, or has no use for one. */
const accountsForS = (to: string): boolean => to === "" || /['’]|\b(is|has|was|us|its)$/i.test(to);
const NO_NOUN =
  /^($|[.,;)]| (w(as|ere)|are|ha(d|ve)|and|or|to|in|on|at|of|for|with|from|that|who|\w{2,}ed)\b)/i;

/** Whether an owner would become a plural. With nothing to own, as in `the hose's were cut`, a plural was meant. */
export const losesPossessive: Guard = (from, to) => {
  if (/s['’]$/i.test(from)) return to !== "" && !/['’]/.test(to);
  return POSSESSIVE.test(from) && !accountsForS(to) && /s$/i.test(to) &&
    (({ after }) => !NO_NOUN.test(after));
};

/** The replacement with the possessive of what it replaces. */
export function withPossessive(from: string, to: string): string {
  return accountsForS(to) || /s$/i.test(to) ? to : to + (POSSESSIVE.exec(from)?.[0] ?? "");
}

const AMOUNT_NEXT =
  /^\.? ?([^\p{L} ]|(an?|one|two|three|four|five|six|seven|eight|nine|ten|half|\w+(teen|ty|ed))\b)/iu;

/** `the approx weight` is approximate, and `approx 40 lbs` approximately so. */
export function withWordClass({ before, after }: Site, to: string): string {
  const isAdjective = /^approximately$/i.test(to) && /\b(the|an?|its|his|her|their) $/i.test(before) &&
    /^\.? \p{L}/u.test(after) && !AMOUNT_NEXT.test(after);
  return isAdjective ? to.slice(0, -2) : to;
}

/** Whether a short form's capital is its own, as in `his Lt knee`, so that the full word takes none. */
export function hasOwnCapital({ before, from, after }: Site): boolean {
  return from.length < 4 && /^(?!I)\p{Lu}\p{Ll}?[./]?$/u.test(from) &&
    /^\.? ?[\p{Ll}\d]/u.test(after) &&
    /((?<!\S)\p{Ll}+,?|\b(His|Her|The|My|Their|An?)) $/u.test(before);
}
