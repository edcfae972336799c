/** No model's edit may add or remove a negation. Spelling one out, as in `dont` or `w/o`, is fine. */
import { shortenRepeats } from "../../spelling/keys.ts";
import { editDistance, isSubsequence } from "../../text/edit_distance.ts";
import { type Guard, isAllEnglish, lettersOf, type Site, sorted, words } from "./site.ts";

const VERBS = words("do does did is are was were has have had ca wo ai could would should must need");
const PLAIN = words(
  "no not never none nor neither nothing nobody noone nowhere without cannot nope nah unable",
);
const FORMS = [...PLAIN, ...VERBS.map((verb) => `${verb}nt`)];
const NEGATION = new RegExp(
  String.raw`\b(${FORMS.join("|")}|w/o(ut)?)\b|\bnon(?=\b|\p{L}{3})|n['’´‘\x60ʼ′]t\b`,
  "giu",
);
/** Short forms of a negation whose letters do not show it. */
const WITHOUT_N = /^(wo|wout|i?d[kcw]|idek|idgaf|utl|uto|ua|npo)$/;
/** Short forms and slips of a negation that are too far from it to be found by their letters. */
const SLANG = /^(nto|nvr|nuh|naw|ntn|nuffin|nuthin|dnt)$/;
const PREFIXES = words("un non dis in im ir il");

const negationsIn = (text: string): number => text.match(NEGATION)?.length ?? 0;
const consonantsOf = (letters: string): string => shortenRepeats(letters.replace(/[aeiou]/g, ""));

/** Whether these letters are one slip from a long negation, or are a short one drawn out. */
function isSlipFor(letters: string, negation: string): boolean {
  if (negation.length < 5) return shortenRepeats(letters) === negation || SLANG.test(letters);
  return editDistance(shortenRepeats(letters), shortenRepeats(negation)) <= 1 ||
    editDistance(letters, negation) === 2 && sorted(letters) === sorted(negation);
}

/** Whether a form that is no word may be a negation, misspelt or cut short: `nvr`, `didn`, `NAD`. */
function spellsOut(from: string, to: string): boolean {
  const [was, is] = [lettersOf(from), lettersOf(to)];
  if (negationsIn(from) > 0) return was === is;
  // `notable` is not "not able".
  if (was === is) return !to.includes(" ") || from.includes(" ") || !isAllEnglish(from);
  if (was === "dunno" || WITHOUT_N.test(was) || SLANG.test(was)) return true;
  if (isAllEnglish(from) || !was.includes("n")) return false;
  if (/\p{L}{2} | \p{L}{2}/u.test(from)) return editDistance(was, is) <= 1;
  if (/[ -]|^non.../.test(to)) {
    const isCutShort = was[0] === is[0] && isSubsequence(consonantsOf(was), is);
    return was.length > 1 && (isCutShort || editDistance(was, is) <= 1);
  }
  return is.length < 5
    ? was.length > 1 && was[0] === is[0] && consonantsOf(was) === consonantsOf(is) && !/^n[aeiu]$/.test(was)
    : editDistance(consonantsOf(was), consonantsOf(is)) <= 1 || isSlipFor(was, is) || is.startsWith(was);
}

/** What `no 24 hour cover` and `no 10 mm socket` have after their number. */
const MEASURE =
  /^(st|nd|rd|th|["'%]|[ -]?(hour|hr|min|day|week|month|year|way|point|inch|f(oo)?t|[cm]m|amp|volt|ton)s?\b)/i;
const NUMBERED = new RegExp(
  String
    .raw`\b(the|at|in|on|of|to|from|into|through|thru|part|serial|model|item|unit|order|ref|report|case|claim|` +
    String.raw`ticket|policy|invoice|engine|eng|track|car|train|cylinder|cyl)\.? $`,
  "i",
);

/** Things that are known by their number, as in `no 2 engine`. */
const ONE_OF_SEVERAL = new RegExp(
  String
    .raw`^ (eng(ine)?|cyl(inder)?|tr(ac)?k|belt|conveyor|main|entry|tank|hoist|shaft|pump|boiler|generator|` +
    String.raw`prop(eller)?|tire|tyre|wheel|axle|brake|bearing|hold|mine|seam|crusher|kiln|mill)\b`,
  "i",
);
const DENIED = /\b(is|was|are|were|be|been|has|have|had|with|found|saw|got) $/i;

const ANSWERED = new RegExp(
  String.raw`\b(said|says?|answered|replied|shouted|yelled|told|stated|responded|voted|yes or|` +
    String.raw`(answer|reply|response) (is|was))\W+$|[?:] $`,
  "i",
);
/** What follows a number that opens the next sentence. */
const COUNTED = /^ (people|men|others|workers|of|(second|minute|hour|day|week)s? (later|after|before))\b/i;

/** Whether `no` stands for "number", as in `no. 2 belt` and `part no 44`. */
function isNumberSign({ before, from, after }: Site): boolean {
  const [, stop, number = "", rest] = /^no(\.?) ?#?(\d+)(.*)/is.exec(from + after) ?? [];
  if (rest === undefined || MEASURE.test(rest)) return false;
  if (stop) return !ANSWERED.test(before) && !COUNTED.test(rest);
  if (/\b(due|owing|led|leads?|leading) to $/i.test(before)) return false;
  if (number.length > 4 || number.length < 3 && ONE_OF_SEVERAL.test(rest)) return !DENIED.test(before);
  const isNoOne = number === "1" && /\b(to|of|from|at|on) $/i.test(before) &&
    /^(\W*$| (that|else|at|in|about)\b)/i.test(rest);
  return NUMBERED.test(before) && !isNoOne;
}

/** Whether `W/O` is a work order: before a long number, or where a noun must stand. */
function isWorkOrder({ before, after }: Site): boolean {
  return /^ ?(#|no\b\.? ?|number )?\d{3}(?!\d* ?(ft|lbs?|psi|v|feet)\b)|^ (#|is|was|has|for|to|raised|closed)\b/i
    .test(after) || /\b(the|an?|this|that|per|see|new|raised?|previous|separate) $/i.test(before);
}

/** What `in` denies when it is joined on. `in side` and `in jured` may be joined. */
const DENIABLE = new RegExp(
  "^in-?(correct|active|complete|stable|stability|effective|adequate|sufficient|op|operative|operable|operation|" +
    "secure|security|visible|valid|accurate|capable|direct|frequent|appropriate|consistent|ability|accessible)(ly)?$",
  "i",
);

/** Whether `cut` is `whole` with its denying `in` set apart, which makes another word of it. */
const cutsPrefix = (whole: string, cut: string): boolean => DENIABLE.test(whole) && /^in /i.test(cut);

/** Whether a misspelt word would lose its `un`, `non` or `dis`: `unlockd` as "locked". */
function dropsPrefix(was: string, is: string): boolean {
  const [, prefix, rest = ""] = /^(un|non|dis)(.{4,})/.exec(was) ?? [];
  return prefix !== undefined && editDistance(rest, is) <= 1 && editDistance(was, is) > 1;
}

/** An edit of several words, less those that it leaves as they are at each end. */
function changedPart(from: string, to: string): [string, string] {
  const was = words(from),
    is = words(to),
    same = (a = "", b = "-"): boolean => a.toLowerCase() === b.toLowerCase();
  while (was.length > 1 && same(was[0], is[0])) was.shift(), is.shift();
  while (was.length > 1 && same(was.at(-1), is.at(-1))) was.pop(), is.pop();
  return [was.join(" "), is.join(" ")];
}

export const changesNegation: Guard = (from, to) => {
  const [was, is] = [lettersOf(from), lettersOf(to)];
  const isPrefixed = (long: string, short: string): boolean =>
    PREFIXES.some((prefix) => long === prefix + short && (short.length > 3 || prefix[0] !== "i")) ||
    long === `${short}less`;
  if (is !== "" && is !== "until" && (isPrefixed(was, is) || isPrefixed(is, was))) return true;
  if (was === is ? cutsPrefix(from, to) || cutsPrefix(to, from) : dropsPrefix(was, is)) return true;
  if (/^w\/o$/i.test(from)) {
    if (is === "workorder") return (site) => !isWorkOrder(site);
    if (is === "without") return isWorkOrder;
  }
  const added = negationsIn(to) - negationsIn(from);
  if (added > 0) return added > 1 || !spellsOut(...changedPart(from, to));
  if (added < 0) return added === -1 && /^number\b/i.test(to) ? (site) => !isNumberSign(site) : true;
  // A misspelt negation is still one.
  return negationsIn(to) === 0 && was !== is && FORMS.some((form) => isSlipFor(was, form)) &&
    !isAllEnglish(from);
};
