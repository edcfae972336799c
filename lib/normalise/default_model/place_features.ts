/** What can be said for a reading in one place: by its neighbours, its capitals and the rest of the row. */
import { FeatureRow, lead } from "./feature_row.ts";
import { Cue, type Sense } from "./fields.ts";
import { cueOf, cuesBeside, numberBefore, type Place } from "./places.ts";
import type { Readings } from "./readings.ts";
import type { Row } from "./row.ts";
import type { Word } from "./words.ts";

/** A cue that may stand anywhere is looked for among this many pieces on each side. */
const REACH = 15;

/** Two for each of a sense's cues that stands beside a place, and one if any stands near it. */
function cuesOf(row: Row, { first, last }: Place, sense?: Sense): number {
  if (!sense?.cues.size) return 0;
  const beside = 2 * cuesBeside(row, sense, first, last), { words } = row;
  for (let i = Math.max(first - REACH, 0); i < Math.min(last + REACH, words.length); i++) {
    if (words[i]!.isLetters && cueOf(sense, words[i]!, Cue.anywhere)) return beside + 1;
  }
  return beside;
}

/** A neighbour as it will most likely be read: the end of it that faces the place. */
function asRead(word: Word, all: Readings, end: 0 | -1): Word {
  const readings = all.of(word), best = readings.length > 0 && readings[0]!;
  return best && best.score > 0 && !word.isMark ? best.candidate.words.at(end)! : word;
}

const features = new FeatureRow();

/** Gives `use` the features of each of a place's readings in turn: its score so far, those of its word, and these. */
export function placeFeatures(
  row: Row,
  place: Place,
  all: Readings,
  use: (features: FeatureRow, reading: number) => void,
): void {
  const { knowledge, lesson } = all.reader;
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
  const cues = readings.map(({ candidate: { sense } }) => cuesOf(row, place, sense));
  const ownFit = outside(fitOf(word, row.wordAt(last))), { manner } = row;
  const shared = [
    row.isMixedCase ? row.capitals(first) : -1,
    row.isMixedCase && !row.opens(first) ? row.capitals(first) : -1,
    row.opens(b) ? 0 : row.capitals(b),
    row.capitals(last + 1),
    +row.isTitled(first),
    +row.isStopped(last),
    first > 1 && numberBefore(row, first) === first - 2 ? 1.5 : row.touching(first, -1).kind,
    row.touching(last, 1).kind,
    before.kind,
    after.kind,
    left.isLetters ? left.size : 0,
    right.isLetters ? right.size : 0,
    Math.min(before.isLetters ? before.text.length : 9, after.isLetters ? after.text.length : 9, 4),
    manner.shorthand - +word.isShorthand / (manner.length + 1),
    manner.unknown,
    manner.common,
    Math.round(25 * (lesson?.manner.shorthand ?? -1)),
    cuesOf(row, place, word.kept),
    ownFit,
  ];
  readings.forEach(({ candidate: { sense }, score, features: ofWord }, r) => {
    features.length = 0;
    features.put([score]).put(ofWord).put(shared).put(fits[r]!).put([
      sense?.number ? 1 + cues[r]! : sense?.cues.size ? cues[r]! : -1,
      readings.length > 1 ? lead(cues, r) : cues[r]!,
      totals[r]!,
      outside(fits[r]!) - ownFit,
      lead(totals, r),
      lead(scores, r),
      posteriors[r]!,
      lead(posteriors, r),
    ]);
    use(features, r);
  });
}
