/** What can be said for a candidate wherever its word stands: by the lists, the spelling and the whole file. */
import { typoDistance } from "../../spelling/edit_index.ts";
import { supportOf } from "./field_weights.ts";
import type { Knowledge } from "./knowledge.ts";
import type { Lesson } from "./lesson.ts";
import { type Candidate, type Proposer, ROUTES, scoreOf } from "./propose.ts";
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
  const { counts } = lesson!, { general } = knowledge.vocabulary, own = +(first === word);
  let inFile = 0, seen = 0, between = 0, outside = 0;
  for (let i = 0; i < neighbours.length; i += 2) {
    const before = neighbours[i]!, after = neighbours[i + 1]!;
    const left = Math.max(counts.pairCount(before.inFile, first.inFile) - own, 0);
    const right = Math.max(counts.pairCount(last.inFile, after.inFile) - own, 0);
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

/** Of the word as it is written, and of its file. */
function ofWritten(word: Word, fields: Float32Array, evidence: Evidence): number[] {
  const { knowledge, lesson } = evidence, { vocabulary, letters, reports } = knowledge, { text } = word;
  const usage = lesson?.usages.get(word), count = lesson?.count(word) ?? 0;
  const kept = supportOf(word.kept, fields);
  return [
    text.length,
    word.size,
    vocabulary.nameSize(text),
    vocabulary.acronymSize(text),
    +vocabulary.isForeign(text),
    word.isLetters ? +/[aeiouy]/.test(text) : -1,
    word.isLetters ? letters.meanLogChance(text) : 0,
    derivation(text, knowledge),
    reports.count(word.inReports),
    vocabulary.general.count(word.inGeneral),
    kept.inFields,
    kept.anywhere,
    word.senses?.length ?? 0,
    count,
    usage?.inside ? usage.capitalised / usage.inside : -1,
    usage ? usage.beforeNumber / count : -1,
    usage ? usage.afterNumber / count : -1,
    usage ? usage.stopped / count : -1,
    Math.floor(Math.log10(1 + (lesson?.manner.length ?? 0))),
  ];
}

/** A row of features for each of a word's candidates. `fields` weighs the lists. */
export function wordFeatures(
  word: Word,
  candidates: readonly Candidate[],
  fields: Float32Array,
  evidence: Evidence,
): number[][] {
  const { knowledge: { reports, vocabulary: { general } }, lesson, proposer } = evidence, { text } = word;
  const written = ofWritten(word, fields, evidence), logShare = Math.log(proposer.share(word));
  const supports = candidates.map(({ sense }) => supportOf(sense, fields)), scores = candidates.map(scoreOf);
  const weights = supports.map(({ weighted }) => weighted);
  const fits = candidates.map(({ words }) => fitInPlacesOf(word, words[0]!, words.at(-1)!, evidence));
  const inFile = fits.map(([fit]) => fit!), ownFit = fitInPlacesOf(word, word, word, evidence);
  const kept = supportOf(word.kept, fields);
  let allWeights = kept.weighted + 1e-3;
  for (const weight of weights) allWeights += weight;

  return candidates.map((candidate, c) => {
    const { words, parts, route, cost } = candidate, support = supports[c]!, fit = fits[c]!;
    const [first, second] = parts ?? words, count = countIn(lesson, words);
    const apart = second ? lesson?.counts.pairCount(first!.inFile, second.inFile) ?? 0 : -1;
    return written.concat([
      ROUTES.indexOf(route),
      +(route === "slip"),
      candidate.sense?.number ?? 0,
      support.inFields,
      support.everywhere,
      support.anywhere,
      weights[c]! / allWeights,
      lead(weights, c),
      support.inFields - kept.inFields,
      cost,
      cost / text.length,
      typoDistance(text, candidate.text, 2),
      candidate.text.length - text.length,
      sharedStart(text, candidate.text) / text.length,
      +(text.at(-1) === candidate.text.at(-1)),
      words.length,
      Math.max(...words.map(({ size }) => size)),
      candidate.logShare,
      scores[c]!,
      scores[c]! - logShare,
      lead(scores, c),
      count,
      lesson ? Math.log((count + 0.5) / ((route === "merge" ? apart : lesson.count(word)) + 0.5)) : 0,
      apart,
      second ? reports.pairCount(first!.inReports, second.inReports) : -1,
      parts ? Math.min(first!.text.length, second!.text.length) : 0,
      parts ? Math.max(first!.size, second!.size) : 0,
      parts ? Math.min(first!.size, second!.size) : 0,
      parts ? Math.max(reports.count(first!.inReports), reports.count(second!.inReports)) : 0,
      parts ? general.association(first!.inGeneral, second!.inGeneral) : 0,
      parts ? +first!.isWhole + +second!.isWhole : -1,
      ...fit,
      lead(inFile, c),
      fit[3]! - ownFit[3]!,
    ]);
  });
}

/** How often the file has a phrase, or at most. */
function countIn(lesson: Lesson | undefined, words: readonly Word[]): number {
  let count = lesson?.count(words[0]!) ?? 0;
  for (let i = 1; i < words.length && count > 0; i++) {
    count = Math.min(count, lesson!.counts.pairCount(words[i - 1]!.inFile, words[i]!.inFile));
  }
  return count;
}

/** With no rival, a value leads by this much. */
const ALONE = 20;

/** How far one of the values is ahead of the best of the others. */
export function lead(values: readonly number[], index: number): number {
  let rival = values[index]! - ALONE;
  for (let i = 0; i < values.length; i++) if (i !== index && values[i]! > rival) rival = values[i]!;
  return values[index]! - rival;
}
