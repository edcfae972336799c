/** A replacement must agree with the words round it. */
import { isSubsequence } from "../../text/edit_distance.ts";
import { type Guard, lettersOf, type Site } from "./site.ts";

const UNITS =
  "minute|hour|second|pound|gallon|yard|mile|year|month|week|day|volt|ounce|degree|knot|meter|liter";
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
  if (/[aeiouy]/.test(from) && from[0]!.toLowerCase() === to[0]?.toLowerCase()) return false;
  if (/^(?![aeiouhx])[a-z]{2}/i.test(to)) return ({ before }) => /\ban $/i.test(before.slice(-4));
  return /^(?!eu|on[ec])[aeio]/i.test(to) && (({ before }) => /\ba $/.test(before.slice(-3)));
};

/** Whether a plural would become a singular: `brgs` as "bearing", or `two ee were` as "employee". */
export const losesPlural: Guard = (from, to) => {
  const [was, is] = [lettersOf(from), lettersOf(to)];
  if (is.endsWith("s") || was.length >= is.length - 2 || hasUnit(to)) return false;
  const isCutShort = /^\p{L}{2,}s$/u.test(from) && !to.includes(" ") && isSubsequence(was.slice(0, -1), is);
  if (isCutShort && !is.includes("s", 1) && !/(ce|x|ly)$/.test(is)) return true;
  return ({ before, after }) =>
    /^ (were|are|have)\b/i.test(after) && /\b(two|three|four|five|six|both|several|[2-9]) $/i.test(before) &&
    !/\b(no|nr|number)\.? \d $/i.test(before);
};

/** The replacement with the possessive of what it replaces, or undefined if it can't take one. */
export function withPossessive(from: string, to: string): string | undefined {
  const [possessive] = /(?<=\p{L})['’]s$/iu.exec(from) ?? [];
  if (!possessive || to === "" || /['’]|\b(is|has|was|us|its)$/i.test(to)) return to;
  return /s$/i.test(to) ? undefined : to + possessive;
}

/** Whether a short form's capital is its own, as in `his Lt knee`, so that the full word takes none. */
export function hasOwnCapital({ before, from, after }: Site): boolean {
  return from.length < 4 && /^(?!I)\p{Lu}\p{Ll}?[./]?$/u.test(from) &&
    /^\.? ?[\p{Ll}\d]/u.test(after) &&
    /((?<!\S)\p{Ll}+,?|\b(His|Her|The|My|Their|An?)) $/u.test(before);
}
