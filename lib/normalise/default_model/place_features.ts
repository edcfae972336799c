/** What can be said for a reading in one place: by its neighbours, its capitals and the rest of the row. */
import { Cue, type Sense } from "./fields.ts";
import { cuesBeside, numberBefore, type Place } from "./places.ts";
import type { Readings } from "./readings.ts";
import type { Row } from "./row.ts";
import { CODE, NUMBER } from "./scan.ts";
import { type Evidence, lead } from "./word_features.ts";
import type { Word } from "./words.ts";

/** A cue that may stand anywhere is looked for among this many pieces on each side. */
const REACH = 15;

function kindOf({ text, isMark }: Word): number {
  if (isMark) return text === "-" ? 3 : text === "/" ? 4 : text === "." ? 5 : 6;
  return text === "" ? 0 : text === NUMBER ? 1 : text === CODE ? 2 : 7;
}

function cuesAround(row: Row, { first, last }: Place, sense?: Sense): number {
  if (!sense?.cues.size) return 0;
  for (let i = Math.max(first - REACH, 0); i < Math.min(last + REACH, row.words.length); i++) {
    if (row.words[i]!.isLetters && sense.cues.get(row.words[i]!.text)! & Cue.anywhere) return 1;
  }
  return 0;
}

/** A neighbour as it will most likely be read: the end of it that faces the place. */
function asRead(word: Word, all: Readings, end: 0 | -1): Word {
  const [best] = all.of(word);
  return best && best.score > 0 && !word.isMark ? best.candidate.words.at(end)! : word;
}

/** A row of features for each of a place's readings. */
export function placeFeatures(
  row: Row,
  place: Place,
  all: Readings,
  { knowledge, lesson }: Evidence,
): number[][] {
  const { first, last, readings } = place, { reports, vocabulary: { general } } = knowledge;
  const word = row.wordAt(first), b = row.before(first), a = row.after(last);
  const before = row.wordAt(b), after = row.wordAt(a);
  const left = asRead(before, all, -1), right = asRead(after, all, 0), counts = lesson?.counts;
  const fitOf = (start: Word, end: Word): number[] => [
    reports.association(left.inReports, start.inReports),
    reports.association(end.inReports, right.inReports),
    general.association(left.inGeneral, start.inGeneral),
    general.association(end.inGeneral, right.inGeneral),
    counts?.association(before.inFile, start.inFile) ?? 0,
    counts?.association(end.inFile, after.inFile) ?? 0,
  ];
  const outside = (fit: number[]): number => (fit[0]! + fit[1]! + fit[2]! + fit[3]!) / 2;
  const fits = readings.map(({ candidate: { words } }) => fitOf(words[0]!, words.at(-1)!));
  const totals = fits.map((fit) => outside(fit) + fit[4]! + fit[5]!),
    scores = readings.map(({ score }) => score);
  const posteriors = totals.map((total, r) => total + scores[r]!);
  const cues = readings.map(({ candidate: { sense } }) =>
    2 * cuesBeside(row, place, sense) + cuesAround(row, place, sense)
  );
  const kept = word.kept;
  const ownFit = outside(fitOf(word, row.wordAt(last))), { manner } = row;
  const shared = [
    row.isMixedCase ? row.capitals(first) : -1,
    row.isMixedCase && !row.opens(first) ? row.capitals(first) : -1,
    row.opens(b) ? 0 : row.capitals(b),
    row.capitals(last + 1),
    +row.isTitled(first),
    +row.isStopped(last),
    first > 1 && numberBefore(row, first) === first - 2 ? 1.5 : kindOf(row.touching(first, -1)),
    kindOf(row.touching(last, 1)),
    kindOf(before),
    kindOf(after),
    left.isLetters ? left.size : 0,
    right.isLetters ? right.size : 0,
    Math.min(before.isLetters ? before.text.length : 9, after.isLetters ? after.text.length : 9, 4),
    manner.shorthand - +word.isShorthand / (manner.length + 1),
    manner.unknown,
    manner.common,
    Math.round(25 * (lesson?.manner.shorthand ?? -1)),
    2 * cuesBeside(row, place, kept) + cuesAround(row, place, kept),
    ownFit,
  ];
  return readings.map(({ candidate: { sense } }, r) =>
    shared.concat(fits[r]!, [
      sense?.number ? 1 + cues[r]! : sense?.cues.size ? cues[r]! : -1,
      readings.length > 1 ? lead(cues, r) : cues[r]!,
      totals[r]!,
      outside(fits[r]!) - ownFit,
      lead(totals, r),
      lead(scores, r),
      posteriors[r]!,
      lead(posteriors, r),
    ])
  );
}

/** Lays a reading's score, which the second trees start from, before its features of both kinds. */
export function joined(
  score: number,
  ofWord: Float32Array,
  ofPlace: number[],
  into?: Float32Array,
): Float32Array {
  const values = into ?? new Float32Array(1 + ofWord.length + ofPlace.length);
  values[0] = score;
  values.set(ofWord, 1);
  for (let i = 0; i < ofPlace.length; i++) values[1 + ofWord.length + i] = ofPlace[i]!;
  return values;
}
