/** After a number, a unit may be spelt out, and may become nothing else. */
import { type Guard, lettersOf, namesSide, sorted, words } from "./site.ts";

/** Each symbol, and how what it may then stand for begins. */
const SYMBOLS = new Map(
  words(
    "l:lit|long|length w:watt|wide|width|week|west v:volt m:met|mil|min|month|male|year g:gram|gauge t:ton|thick|tall " +
      "c:cel|cent f:fahr|female|year k:kel|knot h:hour|high|height n:newton|north s:second|south d:day|deep|deg a:amp " +
      "y:year ft:feet|foot yd:yard yds:yard mi:mile mm:millim cm:centim km:kilom kg:kilog mg:millig mcg:microg " +
      "ml:millil cl:centil cc:cubic lb:pound lbs:pound oz:ounce gal:gallon qt:quart min:minute|minim mins:minute " +
      "hr:hour hrs:hour sec:second secs:second ms:millis kw:kilow mw:megaw|milliw kwh:kilow kv:kilov kva:kilov " +
      "ma:millia ah:amp hp:horse|high hz:hertz db:decibel psi:pound gpm:gallon lpm:lit rpm:revol mph:mile " +
      "kph:kilom mpg:mile cfm:cubic fpm:f[eo] bpm:b[er] ppm:part ppb:part kpa:kilop mpa:megap nm:newton|nano|naut " +
      "kn:knot|kilon kt:knot kts:knot ha:hectare bbl:barrel tsp:teas tbsp:tables mb:megab|millib gb:gigab " +
      "kb:kilob bc:before am:am pm:pm gph:gallon gpd:gallon mgd:million cfs:cubic tph:ton tpd:ton kmh:kilom " +
      "psig:pound psia:pound psf:pound ksi:kip mil:mil$|millil|millim|mile iu:international lm:lumen mv:milliv " +
      "khz:kiloh mhz:megah ghz:gigah mwh:megaw btu:british mmhg:millim dba:decibel mbar:millib tb:terab|tables",
  ).map((entry) => entry.split(":")).map(([unit, long]) => [unit!, new RegExp(`^(${long})`)]),
);

const UNIT = new RegExp(
  String
    .raw`^(f[eo][eo]t|inch|(?:milli|centi|kilo)?(?:(?:met|lit)(?=er|re)|gram|watt|volt)|yard|mile|pound|ounce|ton|gallon|amp|` +
    String.raw`second|minute|hour|day|week|month|year|degree|knot|bar)(?:er|re|ne|ere|e)?s?$`,
);
const unitOf = (word: string): string | undefined => UNIT.exec(word)?.[1]?.replace("foot", "feet");

/** A number that counts, and does not name as `#2` does. */
const AMOUNT = /\d ?$(?<!(#|\bno\.?) ?\d+ ?)/i;

export const changesUnit: Guard = (from, to) => {
  const [, number, written = ""] = /^(\d[\d.,/]*)? ?([a-z]+)\.?$/i.exec(from) ?? [];
  const symbol = written.toLowerCase(), is = lettersOf(to), unit = unitOf(symbol);
  if (is === symbol || is === "today" && from.toLowerCase() === "2day") return false;
  // A bare `3 h` or `200 L` is a dimension only in a list of them.
  if (symbol.length === 1 && /^(high|height|wide|width|long|length|deep|thick|tall)$/.test(is)) {
    return ({ before, after }) =>
      (number !== undefined || AMOUNT.test(before)) && !/(x|by) ?[\d./]* ?$/i.test(before) &&
      !/^ ?(x|by) ?\d/i.test(after);
  }
  // An unlisted short form may be a unit too, and must not become another's symbol.
  const isFree = symbol.length > 4 || !SYMBOLS.has(is) || symbol === "" || symbol === `${is}s` ||
    sorted(symbol) === sorted(is);
  if (unit ? unitOf(is) === unit : SYMBOLS.get(symbol)?.test(is) ?? isFree) return false;
  if (number !== undefined) return true;
  return (site) => AMOUNT.test(site.before) && !namesSide(site, is);
};
