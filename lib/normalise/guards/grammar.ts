/** A replacement must agree with the words round it. */
import type { Site } from "./site.ts";

const PLURAL_UNIT =
  /\b(feet|inches|(minute|hour|second|pound|gallon|yard|mile|year|month|week|volt|ounce)s)\b/i;

/** `1 min` is one minute, and `gal/min` is gallons a minute. */
function withNumber({ before }: Site, to: string): string {
  const singular = (unit: string): string =>
    unit.replace(/^(f)eet$/i, "$1oot").replace(/(?<=inch)es$|s$/i, "");
  const isOne = /((?<![\d.,/-])1|\b(one|an?|per|each)) ?$|\p{L}\/$/iu.test(before);
  return to.replace(
    new RegExp(PLURAL_UNIT, "gi"),
    (unit, _all, _stem, at: number) => at === 0 && isOne || to[at - 1] === "/" ? singular(unit) : unit,
  );
}

/** Whether the article fitted a short form, as in `an SCSR`, and would not fit what it stands for. */
function breaksArticle({ before, from }: Site, to: string): boolean {
  const wasSaidOtherwise = !/[aeiouy]/.test(from) || from[0]!.toLowerCase() !== to[0]?.toLowerCase();
  return wasSaidOtherwise &&
    (/\ban $/i.test(before)
      ? /^(?![aeiouhx])[a-z]{2}/i.test(to)
      : /\ba $/.test(before) && /^(?!eu|on[ec])[aeio]/i.test(to));
}

/** The replacement with the number and possessive of what it replaces, or undefined if it can't be made to fit. */
export function agreeing(site: Site, to: string): string | undefined {
  const { before, from, after } = site, [possessive] = /(?<=\p{L})['’]s$/iu.exec(from) ?? [];
  if (to === "") return to;
  if (breaksArticle(site, to)) return undefined;
  const isPlural = /\b(two|three|four|five|six|both|several) $/i.test(before) &&
    /^ (were|are|have)\b/i.test(after);
  if (isPlural && from.length < to.length - 2 && !/s$/i.test(to)) return undefined;
  if (possessive && !/['’]|\b(is|has|was|us|its)$/i.test(to)) {
    return /s$/i.test(to) ? undefined : to + possessive;
  }
  return withNumber(site, to);
}

/** Whether a short form's capital is its own, as in `his Lt knee`, so that the full word takes none. */
export function hasOwnCapital({ before, from, after }: Site): boolean {
  return /^\p{Lu}\p{Ll}?\.?$/u.test(from) && /\b([Hh]is|[Hh]er|[Tt]he|[Mm]y|[Tt]heir) $/.test(before) &&
    /^\.? \p{Ll}/u.test(after);
}
