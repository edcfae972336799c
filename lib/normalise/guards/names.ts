/** Names that look like short forms or slips, as far as the words beside them show it. */
import { loadedVocabulary, UNLISTED } from "../../spelling/vocabulary/mod.ts";
import { editDistance } from "../../text/edit_distance.ts";
import { type Guard, lettersOf, namesSide, type Site } from "./site.ts";

const TITLE = /^(dr|lt|gen|col|maj|capt|sgt|cpl|prof|rev|sen|rep|sec|gov|supt|rt|st|ft|mt)$/;
const AFTER_TITLE = /\b([Mm]rs?\.?|Ms\.?|Dr\.?|Miss) $/, AFTER_TITLE_IN_CAPITALS = /\b(MRS?\.|MRS) $/;
const DATE = /^(jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|mon|tues?|wed|thurs?|fri|sat|sun)$/;
const BEFORE_DATE =
  /(\d(st|nd|rd|th)?|\b(in|on|of|since|until|till|last|next|this|early|late|mid|each|every))[ -]$/i;
const AFTER_DATE = /^\.? ?([-/']?\d|(morning|afternoon|evening|night|shift)\b)/i;
/** What is done to a person, and what a person does. */
const BEFORE_PERSON = /\b(told|asked|met|thanked|helped|helping|named|married) $/;
const AFTER_PERSON =
  /^ (said|says|told|asked|called|saw|spoke|wrote|signed|drove|teaches|was (driv|hold|walk|lift)ing)\b/;
const ROLE =
  /^(employee|patient|operator|supervisor|superintendent|mechanic|doctor|pilot|customer|driver|manager|foreman)$/;

function nameSizeOf(word = ""): number {
  return loadedVocabulary()?.nameSize(word.toLowerCase()) ?? UNLISTED;
}
const isEveryday = (word: string): boolean => (loadedVocabulary()?.wordSize(word.toLowerCase()) ?? 0) <= 50;

/** Whether a word with one capital is a name there, or a part of one. */
function isInName(site: Site, was: string, to: string): boolean {
  const { before, from, after } = site;
  if (AFTER_TITLE.test(before) && !ROLE.test(to)) return true;
  const [, stop, next] = /^(\.?) (\p{Lu}\p{Ll}+|\p{Lu}\.)/u.exec(from.endsWith(".") ? `.${after}` : after) ??
    [];
  const [, previous] = /(\p{Lu}\p{Ll}+) $/u.exec(before) ?? [];
  if (TITLE.test(was) && next && !namesSide({ ...site, after: ` ${next}` }, to)) {
    const isOpener = stop && /^(He|She|They|It|The|No|We|His|Her|This|In|On|At)$/.test(next);
    if (!isOpener && (to === "doctor" || nameSizeOf(next) <= 50 || !isEveryday(next) && next.length > 4)) {
      return true;
    }
  }
  // As in `Oak Dr`.
  if (was === "dr") {
    return to === "doctor" && !!previous && !/^(The|His|Her|A|Saw|Per|To|Eye|Company)$/.test(previous);
  }
  if (DATE.test(was)) return !BEFORE_DATE.test(before) && !AFTER_DATE.test(after) && to.startsWith(was);
  if (ROLE.test(to)) return false;
  if (BEFORE_PERSON.test(before) && /^( \p{Ll}|[.,]|$)/u.test(after)) return true;
  const isListed = nameSizeOf(was) <= 70;
  if (AFTER_PERSON.test(after)) return isListed || editDistance(was, to) <= 1;
  const isName = (word?: string): boolean => !!word && nameSizeOf(word) <= 60 && !isEveryday(word);
  return isListed && (isName(previous) || !stop && isName(next)) ||
    !stop && /^(Ltd|Inc|Corp)$/.test(next ?? "");
}

export const changesName: Guard = (from, to) => {
  const was = lettersOf(from);
  if (was === lettersOf(to)) return false;
  if (/^\p{Lu}\p{Ll}+\.?$/u.test(from)) return (site) => isInName(site, was, to.toLowerCase());
  return /^\p{Lu}{2,}$/u.test(from) &&
    (({ before }) => before.endsWith(" ") && AFTER_TITLE_IN_CAPITALS.test(before.slice(-6)));
};
