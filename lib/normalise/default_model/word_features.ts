/** What can be said for a candidate wherever its word stands: by the lists, the spelling and the whole file. */
import { typoDistance } from "../../spelling/edit_index.ts";
import { UNLISTED } from "../../spelling/vocabulary/word_table.ts";
import { FeatureRow, lead } from "./feature_row.ts";
import { supportOf } from "./field_weights.ts";
import type { Knowledge } from "./knowledge.ts";
import type { Lesson } from "./lesson.ts";
import { type Candidate, ROUTES, scoreOf } from "./candidate.ts";
import type { Proposer } from "./propose.ts";
import { LISTED_SIZE, type Word } from "./words.ts";

/** Where the features come from. */
export interface Evidence {
  knowledge: Knowledge;
  proposer: Proposer;
  lesson?: Lesson;
}

const PREFIX = /^(re|un|de|pre|non|mis|over|under|sub|inter|anti|out|up|co)(?=...)/;
const SUFFIX = /(?<=...)(s|es|ed|ing|ers?|ly|able|ness|less|ment|al)$/;

/** 2 if a word is a right one with a suffix, as `bolters` is; 1 if with a prefix, as `rebolted` is; otherwise 0. */
function derivation(text: string, { vocabulary }: Knowledge): number {
  const isRight = (stem: string): boolean => stem !== text && vocabulary.wordSize(stem) <= LISTED_SIZE;
  const stem = text.replace(SUFFIX, "");
  return isRight(stem) || stem !== text && isRight(`${stem}e`) ? 2 : +isRight(text.replace(PREFIX, ""));
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** How well the words from `first` to `last` fit in the places where the file has `word`. */
function fitInPlacesOf(word: Word, first: Word, last: Word, { lesson, knowledge }: Evidence): number[] {
  const neighbours = lesson?.usages.get(word)?.neighbours;
  if (!neighbours) return [0, -1, -1, 0];
  const { counts } = lesson!, { general } = knowledge.vocabulary;
  let inFile = 0, seen = 0, between = 0, outside = 0;
  for (let i = 0; i < neighbours.length; i += 2) {
    const before = neighbours[i]!, after = neighbours[i + 1]!;
    const left = counts.pairCount(before.inFile, first.inFile);
    const right = counts.pairCount(last.inFile, after.inFile);
    inFile += counts.association(before.inFile, first.inFile, left) +
      counts.association(last.inFile, after.inFile, right);
    seen += +(left > 0) + +(right > 0);
    between += +(left > 0 && right > 0);
    outside += general.association(before.inGeneral, first.inGeneral) +
      general.association(last.inGeneral, after.inGeneral);
  }
  const places = neighbours.length / 2;
  return [inFile / places, seen / places, between / places, outside / places];
}

/** Whether the file shows a candidate to be a word's long form: it has it more often, and between the same neighbours. */
export function isShown(word: Word, { words, route }: Candidate, evidence: Evidence): boolean {
  const { lesson } = evidence;
  if (!lesson || route !== "listed" && route !== "completion") return false;
  return countIn(lesson, words) > Math.max(lesson.count(word), 2) &&
    fitInPlacesOf(word, words[0]!, words.at(-1)!, evidence)[2]! > 0.7;
}

/** Of the word as it is written, and of its file. */
function ofWritten(word: Word, { knowledge: { vocabulary }, lesson }: Evidence): number[] {
  const { text } = word, usage = lesson?.usages.get(word), count = lesson?.count(word) ?? 0;
  return [
    Math.min(text.length, 10),
    word.size,
    vocabulary.nameSize(text),
    +(vocabulary.acronymSize(text) < UNLISTED),
    +vocabulary.isForeign(text),
    Math.min(count, 8),
    usage?.inside ? usage.capitalised / usage.inside : -1,
    usage ? usage.beforeNumber / count : -1,
    usage ? usage.stopped / count : -1,
    Math.floor(Math.log10(1 + (lesson?.manner.length ?? 0))),
  ];
}

/** Of a listed sense: how sure the lists are of it in these fields, and of its rivals. */
function ofSense(word: Word, candidates: readonly Candidate[], c: number, fields: Float32Array): number[] {
  const { sense } = candidates[c]!, support = supportOf(sense, fields), kept = supportOf(word.kept, fields);
  let rivals = kept.weighted;
  candidates.forEach((other, i) => {
    if (i !== c && (other.sense?.number ?? 0) === (sense?.number ?? 0)) {
      rivals += supportOf(other.sense, fields).weighted;
    }
  });
  const share = support.weighted / (support.weighted + rivals + 1e-3);
  return [
    support.inFields,
    support.everywhere,
    support.anywhere,
    share,
    share * Math.max(support.inFields, support.everywhere),
    kept.inFields,
    rivals,
  ];
}

/** Of the spelling alone. */
function ofSpelling({ text, isLetters, inReports, inGeneral }: Word, knowledge: Knowledge): number[] {
  return [
    isLetters ? +/[aeiouy]/.test(text) : -1,
    isLetters ? knowledge.letters.meanLogChance(text) : 0,
    derivation(text, knowledge),
    knowledge.reports.count(inReports),
    knowledge.vocabulary.general.count(inGeneral),
  ];
}

/** Of a candidate that no list gives: how likely a slip it is, and for how common a word. */
function ofSlip(word: Word, candidate: Candidate, { knowledge, lesson, proposer }: Evidence): number[] {
  const { reports, vocabulary: { general } } = knowledge, { text } = word, { words, parts, cost } = candidate;
  const first = parts?.[0] ?? word, second = parts?.[1] ?? word;
  const ofParts = (value: number): number => parts ? value : ABSENT;
  return [
    cost,
    cost / text.length,
    typoDistance(text, candidate.text, 2),
    candidate.text.length - text.length,
    sharedStart(text, candidate.text) / text.length,
    +(text.at(-1) === candidate.text.at(-1)),
    Math.max(words[0]!.size, words.at(-1)!.size),
    candidate.logShare,
    scoreOf(candidate),
    scoreOf(candidate) - Math.log(proposer.share(word)),
    ofParts(lesson?.counts.pairCount(first.inFile, second.inFile) ?? 0),
    ofParts(reports.pairCount(first.inReports, second.inReports)),
    ofParts(Math.min(first.text.length, second.text.length)),
    ofParts(Math.min(first.size, second.size)),
    ofParts(Math.max(reports.count(first.inReports), reports.count(second.inReports))),
    ofParts(general.association(first.inGeneral, second.inGeneral)),
    ofParts(+first.isWhole + +second.isWhole),
  ];
}

/**
 * Stands for a feature that a candidate doesn't have. A listed sense has none of spelling: trees would know each form by
 * those, and learn one field's habits by heart where they should learn how far to trust the lists.
 */
const ABSENT = -99;
const NO_SPELLING: readonly number[] = Array(22).fill(ABSENT);

const features = new FeatureRow();

/** Gives `use` the features of each of a word's candidates in turn. `fields` weighs the lists. */
export function wordFeatures(
  word: Word,
  candidates: readonly Candidate[],
  { fields, evidence }: { fields: Float32Array; evidence: Evidence },
  use: (features: FeatureRow, candidate: Candidate) => void,
): void {
  const { lesson, knowledge } = evidence, scores = candidates.map(scoreOf);
  const fits = candidates.map(({ words }) => fitInPlacesOf(word, words[0]!, words.at(-1)!, evidence));
  const inFile = fits.map((fit) => fit[0]!);
  let spelling: number[] | undefined;
  features.length = 0;
  const { length } = features.put(ofWritten(word, evidence));

  candidates.forEach((candidate, c) => {
    const { words, route } = candidate, count = countIn(lesson, words);
    features.length = length;
    features.put(ofSense(word, candidates, c, fields));
    if (route.startsWith("listed")) features.put(NO_SPELLING);
    else features.put(spelling ??= ofSpelling(word, knowledge)).put(ofSlip(word, candidate, evidence));
    features.put(fits[c]!).put([
      ROUTES.indexOf(route),
      +(route === "slip"),
      Math.min(count, 20),
      lesson ? Math.log((count + 0.5) / (lesson.count(word) + 0.5)) : 0,
      lead(scores, c),
      lead(inFile, c),
    ]);
    use(features, candidate);
  });
}

/** How often the file has a phrase, or at most. */
export function countIn(lesson: Lesson | undefined, words: readonly Word[]): number {
  let count = lesson?.count(words[0]!) ?? 0;
  for (let i = 1; i < words.length && count > 0; i++) {
    count = Math.min(count, lesson!.counts.pairCount(words[i - 1]!.inFile, words[i]!.inFile));
  }
  return count;
}
