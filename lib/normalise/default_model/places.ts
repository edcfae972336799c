/** The places in a row where an edit may be made, each with the readings that it allows. */
import { Cue, type Sense } from "./fields.ts";
import type { Candidate } from "./propose.ts";
import { NONE, type Reading, type Readings, UNLIKELY } from "./readings.ts";
import type { Row } from "./row.ts";
import { Capitals, CODE, NUMBER } from "./scan.ts";

export interface Place {
  /** The first and the last of its pieces: one, or two that may be merged. */
  first: number;
  last: number;
  readings: readonly Reading[];
}

/** A longer number after letters makes them a code, as in `NS453719`. */
const MOST_DIGITS = 3;

const isCoded = (row: Row, i: number): boolean =>
  row.wordAt(i).text === NUMBER || row.wordAt(i).text === CODE;

/** Whether a hyphen ties piece `i`, on one side, to a number or a code, as in `TK-24` and `M-LAU1`. */
function isTied(row: Row, i: number, side: number): boolean {
  if (row.touching(i, side).text !== "-" || row.touching(i + side, side).text === "") return false;
  return isCoded(row, i + 2 * side) || row.touching(i + 2 * side, side).text === NUMBER;
}

/** The number that piece `i` follows with no space, as in `20yom` and `8'h`; -1 if there is none. */
export function numberBefore(row: Row, i: number): number {
  const { text } = row.touching(i, -1);
  if (text === NUMBER) return i - 1;
  return (text === "'" || text === '"') && row.touching(i - 1, -1).text === NUMBER ? i - 2 : -1;
}

/** How many of a sense's cues stand right beside a place. */
export function cuesBeside(row: Row, { first, last }: Pick<Place, "first" | "last">, sense?: Sense): number {
  if (!sense?.cues.size) return 0;
  const has = (i: number, where: number): number => +((sense.cues.get(row.wordAt(i).text)! & where) > 0);
  const before = row.before(first);
  // A mark may be a cue, as in `8'h`; and `20m` opens its row, though the number comes first.
  return has(before, Cue.before) + has(row.after(last), Cue.after) +
    (before < first - 1 ? has(first - 1, Cue.before) : 0) +
    (before === 0 && sense.number < 0 ? has(-1, Cue.before) : 0);
}

/** Whether the capitals of piece `i` mark it as a name or an acronym, which is no slip for anything. */
function isNamed(row: Row, i: number): boolean {
  const capitals = row.capitals(i);
  if (capitals === Capitals.none || !row.isSentenceCase) return false;
  return capitals !== Capitals.first || !row.opens(i) || row.wordAt(i).isName;
}

/** Whether a named word may still be what a list says, as in `his Lt knee` and `the EE fell`. */
function isListedThere(row: Row, i: number, { sense, route }: Candidate, all: Readings): boolean {
  const word = row.wordAt(i), capitals = row.capitals(i);
  if (capitals === Capitals.inside) return route === "split" || word.text.length > 2 && !!sense;
  if (!sense || row.isTitled(i)) return false;
  if (cuesBeside(row, { first: i, last: i }, sense) > 0) return true;
  if (capitals === Capitals.all) {
    // After an article it is said as letters, as in `an EMT`, unless the file shows it to be everyday shorthand.
    return !word.isWhole && (!/^(an?|the)$/.test(row.wordAt(i - 1).text) || all.isFrequent(word));
  }
  const isInName = row.capitals(i + 1) === Capitals.first ||
    row.capitals(i - 1) === Capitals.first && !row.opens(i - 1);
  return !isInName && (row.opens(i) || !word.isName && !word.isWhole);
}

/** Whether piece `i` belongs to a code, a name or a mention, whatever it might stand for. */
function isPartOfCode(row: Row, i: number): boolean {
  const word = row.wordAt(i);
  if (word.isMark) {
    // `Smith & Sons` and `PO#12`.
    return row.capitals(i - 1) === Capitals.first && row.capitals(i + 1) === Capitals.first ||
      word.text === "#" && row.touching(i, -1).isLetters && row.touching(i, -1).text.length < 4;
  }
  // `S&I` and `n.w`.
  const isInAcronym = (side: number): boolean =>
    (row.touching(i, side).text === "&" || side < 0 && row.touching(i, side).text === ".") &&
    row.touching(i + side, side).isLetters;
  if (word.text.length === 1 && (isInAcronym(-1) || isInAcronym(1))) return true;
  if (word.text.endsWith("/") && row.touching(i, -1).text === NUMBER) return true;
  if (isTied(row, i, 1) || isTied(row, i, -1)) return true;
  if (row.wordAt(i + 1).text === "@") return word.text === "rt" && row.touching(i + 1, 1).text !== "";
  return row.touching(i, 1).text === NUMBER && !word.text.endsWith("/") &&
    (row.ends[i + 1]! - row.starts[i + 1]! > MOST_DIGITS || isTied(row, i + 1, 1));
}

/** Whether the number is there that a sense needs. */
function hasNumber(row: Row, i: number, { number }: Sense): boolean {
  if (number > 0) return row.wordAt(row.after(i)).text === NUMBER;
  if (number === -2) return /^['"]$/.test(row.wordAt(i - 1).text) && row.wordAt(i - 2).text === NUMBER;
  return number === 0 || row.wordAt(row.wordAt(i - 1).text === "-" ? i - 2 : i - 1).text === NUMBER;
}

function readingsAt(row: Row, i: number, all: Readings): readonly Reading[] {
  const word = row.wordAt(i), isBefore = row.touching(i, 1).text === NUMBER;
  const touches = (isBefore || numberBefore(row, i) >= 0) && !word.isMark && !word.text.endsWith("/");
  const onlyListed = touches && (isBefore || word.text.length < 5),
    maySpace = touches && word.isWhole && word.text.length > 2;
  if (!maySpace && (!word.isDoubted || onlyListed && !word.senses) || isPartOfCode(row, i)) return NONE;
  const readings = maySpace ? all.of(word).concat(all.ofSpaced(word)) : all.of(word);
  if (readings.length === 0) return NONE;

  // What a row's last word was before it was cut off is anyone's guess.
  const isCutOff = row.ends[i] === all.width && row.text.length === all.width, named = isNamed(row, i);
  // Three capitals are as likely an acronym as a slip.
  const isAcronym = word.text.length === 3 && row.text[row.ends[i]! - 1]! < "a";
  return readings.filter(({ candidate, score }) => {
    const { sense, route } = candidate;
    if (score <= UNLIKELY && cuesBeside(row, { first: i, last: i }, sense) === 0) return false;
    if (
      isCutOff && (!sense || candidate.text.startsWith(word.text)) ||
      named && !isListedThere(row, i, candidate, all)
    ) return false;
    if (!sense) return route === "measurement" || !onlyListed && !(isAcronym && route === "slip");
    if (sense.number) return hasNumber(row, i, sense);
    if (readings.some(({ candidate: { sense } }) => sense?.number === -2 && hasNumber(row, i, sense))) {
      return false;
    }
    // `pos2` and `no4` are short forms, and `lk621` is a code.
    if (touches && isBefore && !(sense.cues.get(NUMBER)! & Cue.after)) return false;
    return !readings.some(({ candidate: { text, sense } }) =>
      text === candidate.text && sense?.number && hasNumber(row, i, sense)
    );
  });
}

/** Whether the full stop at `i` stands between two words and no more, as in `slipped.The`. */
function runsOn(row: Row, i: number): boolean {
  const left = row.touching(i, -1), right = row.touching(i, 1);
  return left.isWhole && left.text.length > 3 &&
    (right.isWhole || right.isShorthand && right.text.length === 2) &&
    right.text.length > 1 && !row.isGlued(i - 1) && !row.touching(i + 2, 1).isLetters;
}

/** In order. A place of two pieces comes before those of each. */
export function placesIn(row: Row, all: Readings): Place[] {
  const places: Place[] = [], { words, starts, ends, text } = row;
  const add = (first: number, last: number, readings: readonly Reading[]): void => {
    if (readings.length > 0) places.push({ first, last, readings });
  };
  for (let i = 0; i < words.length; i++) {
    const word = words[i]!, next = row.wordAt(i + 1);
    if (word.isLetters && next.isLetters && (!word.isWhole || !next.isWhole || word.begins && next.ends)) {
      const readings = starts[i + 1] === ends[i]! + 1 && text[ends[i]!] === " "
        ? all.ofPair(word, next)
        : NONE;
      if (readings.length > 0 && row.touching(i + 1, 1).text !== NUMBER && !isNamed(row, i + 1)) {
        add(i, i + 1, readings);
      }
    }
    if (word.isDoubted || word.isWhole && (row.isGlued(i) || !next.isMark && row.isGlued(i + 1))) {
      add(i, i, readingsAt(row, i, all));
    } else if (word.isMark && next.isLetters && word.text === "." && runsOn(row, i)) {
      add(i, i, all.ofSpaced(word));
    }
  }
  return places;
}
