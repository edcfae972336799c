/** The places in a row where an edit may be made, each with the readings that it allows. */
import { Cue, type Sense } from "./fields.ts";
import type { Candidate } from "./candidate.ts";
import { NONE, type Reading, type Readings, UNLIKELY } from "./readings.ts";
import type { Row } from "./row.ts";
import { Capitals } from "./scan.ts";
import { Kind, type Word } from "./words.ts";

export interface Place {
  /** The first and the last of its pieces: one, or two that may be merged. */
  first: number;
  last: number;
  readings: readonly Reading[];
}

/** A longer number after letters makes them a code, as in `NS453719`. */
const MOST_DIGITS = 3;

const isCoded = (row: Row, i: number): boolean =>
  row.wordAt(i).kind === Kind.number || row.wordAt(i).kind === Kind.code;

/** Whether a hyphen ties piece `i`, on one side, to a number or a code, as in `TK-24` and `M-LAU1`. */
function isTied(row: Row, i: number, side: number): boolean {
  if (row.touching(i, side).kind !== Kind.hyphen || row.touching(i + side, side).kind === Kind.edge) {
    return false;
  }
  return isCoded(row, i + 2 * side) || row.touching(i + 2 * side, side).kind === Kind.number;
}

/** The number that piece `i` follows with no space, as in `20yom` and `8'h`; -1 if there is none. */
export function numberBefore(row: Row, i: number): number {
  const { kind, text } = row.touching(i, -1);
  if (kind === Kind.number) return i - 1;
  return kind === Kind.mark && `'"`.includes(text) && row.touching(i - 1, -1).kind === Kind.number
    ? i - 2
    : -1;
}

/** 1 if a word is one of a sense's cues, when it stands there; otherwise 0. */
export function cueOf({ cues }: Sense, word: Word, where: number): number {
  return word.cues & where && (cues.get(word.text) ?? 0) & where ? 1 : 0;
}

/** How many of a sense's cues stand right beside the pieces from `first` to `last`. */
export function cuesBeside(row: Row, sense: Sense | undefined, first: number, last: number = first): number {
  if (!sense?.cues.size) return 0;
  const before = row.before(first);
  // A mark may be a cue; and `20m` opens its row, though the number comes first.
  return cueOf(sense, row.wordAt(before), Cue.before) + cueOf(sense, row.wordAt(row.after(last)), Cue.after) +
    (before < first - 1 ? cueOf(sense, row.wordAt(first - 1), Cue.before) : 0) +
    (before === 0 && sense.number < 0 ? cueOf(sense, row.wordAt(-1), Cue.before) : 0);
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
  if (cuesBeside(row, sense, i) > 0) return true;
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
    // A long number that ends a sentence is a reference, as in `claim #7398.`
    const isReference = row.touching(i, 1).kind === Kind.number &&
      row.ends[i + 1]! - row.starts[i + 1]! > 2 && row.isStopped(i + 1);
    if (isReference) return true;
    // `Smith & Sons` and `PO#12`.
    return row.capitals(i - 1) === Capitals.first && row.capitals(i + 1) === Capitals.first ||
      word.text === "#" && row.touching(i, -1).isLetters && row.touching(i, -1).text.length < 4;
  }
  // `S&I` and `n.w`.
  const isInAcronym = (side: number): boolean =>
    (row.touching(i, side).text === "&" || side < 0 && row.touching(i, side).kind === Kind.stop) &&
    row.touching(i + side, side).isLetters;
  if (word.text.length === 1 && (isInAcronym(-1) || isInAcronym(1))) return true;
  if (word.text.endsWith("/") && row.touching(i, -1).kind === Kind.number) return true;
  if (row.wordAt(i + 1).text === "@") return word.text === "rt" && row.touching(i + 1, 1).kind !== Kind.edge;
  return row.touching(i, 1).kind === Kind.number && !word.text.endsWith("/") &&
    (row.ends[i + 1]! - row.starts[i + 1]! > MOST_DIGITS || isTied(row, i + 1, 1));
}

/** Whether the number is there that a sense needs. */
function hasNumber(row: Row, i: number, { number }: Sense): boolean {
  if (number > 0) return row.wordAt(row.after(i)).kind === Kind.number;
  if (number === -2) return /^['"]$/.test(row.wordAt(i - 1).text) && row.wordAt(i - 2).kind === Kind.number;
  return number === 0 ||
    row.wordAt(row.wordAt(i - 1).kind === Kind.hyphen ? i - 2 : i - 1).kind === Kind.number;
}

function readingsAt(row: Row, i: number, all: Readings): readonly Reading[] {
  const word = row.wordAt(i), isBefore = row.touching(i, 1).kind === Kind.number;
  const touches = (isBefore || numberBefore(row, i) >= 0) && !word.isMark && !word.text.endsWith("/");
  const onlyListed = touches && (isBefore || word.text.length < 5),
    maySpace = touches && word.isWhole && word.text.length > 2;
  if (
    !maySpace && (!word.isDoubted || onlyListed && !word.senses) || isTied(row, i, 1) || isTied(row, i, -1)
  ) return NONE;
  let readings = maySpace ? all.of(word).concat(all.ofSpaced(word)) : all.of(word);
  if (readings.length > 0 && readings.at(-1)!.score <= UNLIKELY || maySpace) {
    readings = readings.filter(({ candidate, score }) =>
      score > UNLIKELY || cuesBeside(row, candidate.sense, i) > 0
    );
  }
  if (readings.length === 0 || isPartOfCode(row, i)) return NONE;

  // What a row's last word was before it was cut off is anyone's guess.
  const isCutOff = row.ends[i] === all.width && row.text.length === all.width, named = isNamed(row, i);
  // Three capitals are as likely an acronym as a slip.
  const isAcronym = word.text.length === 3 && !row.endsSmall(i);
  return readings.filter(({ candidate }) => {
    const { sense, route } = candidate;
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
    if (touches && isBefore && !cueOf(sense, row.wordAt(i + 1), Cue.after)) return false;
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
      if (readings.length > 0 && row.touching(i + 1, 1).kind !== Kind.number && !isNamed(row, i + 1)) {
        add(i, i + 1, readings);
      }
    }
    if (word.isDoubted || word.isWhole && (row.isGlued(i) || !next.isMark && row.isGlued(i + 1))) {
      add(i, i, readingsAt(row, i, all));
    } else if (word.isMark && next.isLetters && word.kind === Kind.stop && runsOn(row, i)) {
      add(i, i, all.ofSpaced(word));
    }
  }
  return places;
}
