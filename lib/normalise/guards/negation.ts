/** No model's edit may add or remove a negation. Spelling one out, as in `dont` or `w/o`, is fine. */
import { isAllEnglish, lettersOf, type Site } from "./site.ts";

const NEGATION = new RegExp(
  String
    .raw`\b(no|not|never|none|nor|neither|nothing|nobody|noone|nowhere|without|cannot|nope|nah|w/o(ut)?)\b|` +
    String
      .raw`\bnon(?=\b|\p{L}{3})|n['’]t\b|\b(do|does|did|is|are|was|were|has|have|had|ca|wo|ai|[cw]ould|should|must|need)nt\b`,
  "giu",
);
/** What may be a negation, misspelt or cut short: anything with an n, and a few forms without one. */
const SHORT_NEGATION = /n|^(wo|wout|i?d[kcw]|idek|idgaf)$/;
const PREFIXES = ["un", "non", "dis"];

const negationsIn = (text: string): number => text.match(NEGATION)?.length ?? 0;

/** Whether `no` stands for "number", as in `no. 2 belt` and `part no 44`, and not in `no 24 hour cover`. */
function isNumberSign({ before, from, after }: Site): boolean {
  const [, stop] =
    /^no(\.?) ?#?\d+(?!\d|st|nd|rd|th|[ -](hour|hr|min|day|week|month|year))/i.exec(from + after) ?? [];
  if (stop === undefined) return false;
  return stop
    ? !/\b(said|says?|answered|replied|yes or)\W+$/i.test(before)
    : /\b(the|at|in|on|of|to|from|into|part|serial|model|item|unit|order|ref)\.? $/i.test(before);
}

export function changesNegation(site: Site, to: string): boolean {
  const { from, after } = site, [was, is] = [lettersOf(from), lettersOf(to)];
  if (PREFIXES.some((prefix) => was === prefix + is || is === prefix + was)) return true;
  // Before a long number, W/O is a work order.
  if (/^w\/o$/i.test(from) && /^ #?\d{3}/.test(after)) return /^with/i.test(to);
  const added = negationsIn(to) - negationsIn(from);
  if (added < 0) return !(added === -1 && /^number\b/i.test(to) && isNumberSign(site));
  return added > 0 && (!SHORT_NEGATION.test(was) || isAllEnglish(from) && was !== is && was !== "dunno");
}
