/** No model's edit may change a number, in digits or in words, or its unit. */
import { hasDigit } from "../../text/token_kinds.ts";
import { isAllEnglish, lettersOf, type Site } from "./site.ts";

const words = (text: string): string[] => text.split(" ");

const CARDINALS = words("zero one two three four five six seven eight nine");
const ORDINALS = words("zeroth first second third fourth fifth sixth seventh eighth ninth");
const NUMBER_WORDS = new Set([
  ...CARDINALS,
  ...ORDINALS,
  ...words("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty"),
  ...words("forty fifty sixty seventy eighty ninety hundred thousand million billion half twice dozen"),
]);

/** Symbols that are units after a number, and what each may then be spelt out as. */
const UNITS = new Map(
  words(
    "l:lit|long|length w:watt|wide|width v:volt m:met|mil|min g:gram t:ton|thick|tall c:cel f:fahr k:kel " +
      "h:hour|high|height n:newton ft:feet|foot yd:yard yds:yard mi:mile mm:millim cm:centim km:kilom kg:kilog " +
      "mg:millig ml:millil lb:pound lbs:pound oz:ounce gal:gallon min:minute mins:minute hr:hour hrs:hour " +
      "sec:second secs:second kw:kilow kv:kilov hp:horse hz:hertz db:decibel psi:pound gpm:gallon rpm:revol " +
      "mph:mile cfm:cubic fpm:feet ppm:part kpa:kilop mpa:megap nm:newton|nano bc:before",
  ).map((entry) => entry.split(":")).map(([unit, long]) => [unit!, new RegExp(`^(${long})`)]),
);

const numberWordsOf = (text: string): string[] =>
  text.toLowerCase().match(/\p{L}+/gu)?.filter((word) => NUMBER_WORDS.has(word)) ?? [];

function changesUnit({ before, from }: Site, to: string): boolean {
  const [, number, symbol = ""] = /^(\d[\d.,/]*)? ?([a-z]+)\.?$/i.exec(from) ?? [];
  const long = UNITS.get(symbol.toLowerCase());
  if (!long || lettersOf(to) === lettersOf(from) || !number && !/\d ?$/.test(before)) return false;
  return !long.test(lettersOf(to)) || number !== undefined && !to.startsWith(number);
}

export function changesQuantity(site: Site, to: string): boolean {
  const { from } = site;
  if (hasDigit(to) && !hasDigit(from) || changesUnit(site, to)) return true;
  if (lettersOf(from) === lettersOf(to)) return false;
  const [was, is] = [numberWordsOf(from), numberWordsOf(to)], digit = Number(/\d+/.exec(from)?.[0]);
  if (/^\d+(st|nd|rd|th)$/i.test(from)) return to.toLowerCase() !== ORDINALS[digit];
  if (was.some((word) => !is.includes(word))) return true;
  const added = is.filter((word) => !was.includes(word));
  // A misspelt number may be mended, as `twleve` is, but `to` is not `two`. And `sec` is short for "second".
  if (hasDigit(from)) return added.some((word) => word !== CARDINALS[digit] && word !== "second");
  return added.some((word) => word !== "second") && isAllEnglish(from);
}
