/** No model's edit may add or remove a negation. Spelling one out, as in `dont` or `w/o`, is fine. */
import { shortenRepeats } from "../../spelling/keys.ts";
import { editDistance } from "../../text/edit_distance.ts";
import { type Guard, isAllEnglish, lettersOf, type Site, sorted, words } from "./site.ts";

const VERBS = words("do does did is are was were has have had ca wo ai could would should must need");
const PLAIN = words(
  "no not never none nor neither nothing nobody noone nowhere without cannot nope nah unable",
);
const FORMS = [...PLAIN, ...VERBS.map((verb) => `${verb}nt`)];
const NEGATION = new RegExp(
  String.raw`\b(${FORMS.join("|")}|w/o(ut)?)\b|\bnon(?=\b|\p{L}{3})|n['’]t\b`,
  "giu",
);
/** Short forms of a negation that have no n. */
const WITHOUT_N = /^(wo|wout|i?d[kcw]|idek|idgaf|utl|uto|ua)$/;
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
  // `notable` is not "not able".
  if (was === is) return !to.includes(" ") || from.includes(" ") || !isAllEnglish(from);
  if (was === "dunno" || WITHOUT_N.test(was) || SLANG.test(was)) return true;
  if (isAllEnglish(from) || !was.includes("n")) return false;
  if (/[ -]|^non.../.test(to)) return was.length > 1;
  return is.length < 5
    ? was.length > 1 && was[0] === is[0] && consonantsOf(was) === consonantsOf(is) && !/^n[aeiu]$/.test(was)
    : editDistance(consonantsOf(was), consonantsOf(is)) <= 1 || isSlipFor(was, is) || is.startsWith(was);
}

/** What `no 24 hour cover` and `no 10 mm socket` have after their number. */
const MEASURE =
  /^(st|nd|rd|th|["'%]|[ -]?(hour|hr|min|day|week|month|year|way|point|inch|f(oo)?t|[cm]m|amp|volt|ton)s?\b)/i;
const NUMBERED =
  /\b(the|at|in|on|of|to|from|into|through|thru|part|serial|model|item|unit|order|ref|engine|eng|track|car|train|cylinder|cyl)\.? $/i;

/** Things that are known by their number, as in `no 2 engine`. */
const ONE_OF_SEVERAL = new RegExp(
  String
    .raw`^ (eng(ine)?|cyl(inder)?|tr(ac)?k|belt|conveyor|main|entry|tank|hoist|shaft|pump|boiler|generator|` +
    String.raw`prop(eller)?|tire|tyre|wheel|axle|brake|bearing|hold|mine|seam|crusher|kiln|mill)\b`,
  "i",
);
const DENIED = /\b(is|was|are|were|be|been|has|have|had|with|found|saw|got|to) $/i;

/** Whether `no` stands for "number", as in `no. 2 belt` and `part no 44`. */
function isNumberSign({ before, from, after }: Site): boolean {
  const [, stop, rest] = /^no(\.?) ?#?\d+(.*)/is.exec(from + after) ?? [];
  if (rest === undefined || MEASURE.test(rest)) return false;
  if (!stop) {
    if (ONE_OF_SEVERAL.test(rest) && /^no ?#?[1-9]\d?\b/i.test(from + after)) return !DENIED.test(before);
    return NUMBERED.test(before) && !/\b(due|owing|led|leads?|leading) to $/i.test(before) &&
      !(/^no ?1\b/i.test(from + after) && /\b(to|of|from|at|on) $/i.test(before) &&
        /^($|\W+$| (that|else|at|in|about)\b)/i.test(rest));
  }
  return !/\b(said|says?|answered|replied|shouted|yelled|told|stated|responded|voted|yes or|(answer|reply|response) (is|was))\W+$|[?:] $/i
    .test(
      before,
    ) &&
    !/^ (people|men|others|workers|of|(second|minute|hour|day|week)s? (later|after|before))\b/i.test(rest);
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
  if (added > 0) return !spellsOut(from, to);
  if (added < 0) return added === -1 && /^number\b/i.test(to) ? (site) => !isNumberSign(site) : true;
  // A misspelt negation is still one.
  return negationsIn(to) === 0 && was !== is && FORMS.some((form) => isSlipFor(was, form)) &&
    !isAllEnglish(from);
};
