/** Senses that the words beside a short form rule out, whatever its field. */
import { type Check, type Guard, lettersOf, namesSide } from "./site.ts";

const COUNTED = /(\d|\b(one|two|three|four|five|six|seven|eight|nine|ten|\w+(teen|ty)))\W{0,3}$/i;

/** Each short form, a sense of it, and where it can't have that sense. */
const RULES: [from: RegExp, to: RegExp, isRuledOut: Check][] = [
  [
    /^(min|sec|hr)$/,
    /^(minute|second|hour)/,
    ({ before, after }) =>
      /\b(the|in|and|or|to|from|with) $/i.test(before) && !/^ (meter|hand)\b/i.test(after) ||
      /\ba $/i.test(before) && /^\.? of \d/i.test(after),
  ],
  [
    /^yo$/,
    /^yearold/,
    ({ before, from }) => !/\d/.test(from) && !COUNTED.test(before) && !/\bunk\w* $/i.test(before),
  ],
  [
    /^m$/,
    /male$/,
    ({ after }) =>
      /^ (deep|long|high|wide|thick|tall|away|above|below|of|in (length|height|depth))\b/i.test(after),
  ],
  // A route, or a retweet.
  [
    /^rt$/,
    /^right$/,
    ({ before, after }) =>
      /^\.? (@|\d\d+(?![\d-]|st|nd|rd|th| ?(deg|%)))/i.test(after) ||
      /\bon $/i.test(before) && /^\.? \d\b/.test(after),
  ],
  // A prefix, as in `co-worker`.
  [
    /^(co|re|pre|ex|de|bi)$/,
    /^.{5}/,
    ({ from, after }) => !from.includes("/") && /^-(?!\d)\p{L}{2}/u.test(after),
  ],
  [/^lt$/, /^left$/, ({ after }) => /^\.? (duty|weight)\b/i.test(after)],
  [
    /^op(er)?$/,
    /^operator$/,
    ({ before, after }) =>
      /\b(normal|proper|safe|smooth|during|co)[ -]$/i.test(before) || /^\.? manual\b/i.test(after),
  ],
  [
    /^[lr]t?$/,
    /^(?!left|right|rear)./,
    (site) => !/\d/.test(site.from) && namesSide(site, "left") && !COUNTED.test(site.before),
  ],
  [
    /^(cant|wont)$/,
    /^(cant|wont|cannot|willnot)$/,
    ({ before, after }) =>
      /\b(the|an?|his|her|its|our|their|my|your) $/i.test(before) || /^ (to|of)\b/i.test(after),
  ],
];

export const hasWrongSense: Guard = (from, to) => {
  const [was, is] = [lettersOf(from), lettersOf(to)];
  return RULES.find(([short, long]) => short.test(was) && long.test(is))?.[2] ?? false;
};
