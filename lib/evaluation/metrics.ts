import { LexnormError, quote } from "../base/errors.ts";
import { fold, inferCase, type LetterCase } from "../data/convention.ts";
import type { LabelledDocument } from "../data/document.ts";

/** The three scores of one metric, each from 0 to 1. */
export interface PrecisionRecall {
  /** The share of the changes made that are right. */
  precision: number;
  /** The share of the changes needed that were made rightly. */
  recall: number;
  /** The harmonic mean of the two. */
  f1: number;
}

/** The three metrics, all as fractions. */
export interface Scores {
  /** The shared task's: case is ignored, and so are deletions. */
  wnut: PrecisionRecall;
  /** The paper's: the same, but a deletion counts as a change. */
  paper: PrecisionRecall;
  /** Error reduction rate: the share of leave-as-is errors that are gone. Case counts on `cased` data. */
  err: number;
}

/** F1 (wnut), F1 (paper) or the error reduction rate. */
export type Metric = keyof Scores;

export const METRIC_NAMES: Record<Metric, string> = { wnut: "F1 (wnut)", paper: "F1 (paper)", err: "ERR" };

/** How labels are compared. */
export interface ScoreOptions {
  /** By default it is read off the gold labels. */
  case?: LetterCase;
}

/** The counts that all three metrics derive from. They add up over documents. */
export type Tally = Record<
  `${"wnut" | "paper"}${"Gold" | "Predicted" | "Correct"}` | "errorsBefore" | "errorsAfter",
  number
>;

/**
 * Scores predicted labels against gold ones.
 *
 * ```ts
 * const gold = [{ tokens: ["ee", "fell"], labels: ["employee", "fell"] }];
 * console.assert(score(gold, gold).paper.f1 === 1);
 * ```
 */
export function score(
  gold: readonly LabelledDocument[],
  predicted: readonly LabelledDocument[],
  options: ScoreOptions = {},
): Scores {
  return scoresOf(addTallies(tallies(gold, predicted, options)));
}

export function metricValue(scores: Scores, metric: Metric): number {
  return metric === "err" ? scores.err : scores[metric].f1;
}

/** One tally for each document. */
export function tallies(
  gold: readonly LabelledDocument[],
  predicted: readonly LabelledDocument[],
  { case: letterCase = inferCase(gold) }: ScoreOptions = {},
): Tally[] {
  const problem = misalignment(gold, predicted);
  if (problem) throw new LexnormError(`The predictions don't match the gold documents: ${problem}.`);
  return gold.map(({ tokens, labels }, d) => {
    const tally = addTallies([]);
    tokens.forEach((token, i) => {
      const label = labels[i]!, guess = predicted[d]!.labels[i]!;
      if (fold(token, letterCase) !== fold(label, letterCase)) tally.errorsBefore++;
      if (fold(guess, letterCase) !== fold(label, letterCase)) tally.errorsAfter++;
      const input = token.toLowerCase(), wanted = label.toLowerCase(), given = guess.toLowerCase();
      for (const metric of ["wnut", "paper"] as const) {
        const counts = (text: string): boolean =>
          text !== input && (metric === "paper" || text.trim() !== "");
        if (counts(wanted)) tally[`${metric}Gold`]++;
        if (counts(given)) tally[`${metric}Predicted`]++;
        if (counts(given) && given === wanted) tally[`${metric}Correct`]++;
      }
    });
    return tally;
  });
}

/** The first place where two lists of documents have different tokens, case aside; undefined if there is none. */
export function misalignment(
  gold: readonly LabelledDocument[],
  predicted: readonly LabelledDocument[],
): string | undefined {
  for (const [d, { tokens, labels }] of predicted.slice(0, gold.length).entries()) {
    const wanted = gold[d]!.tokens;
    const i = tokens.slice(0, wanted.length).findIndex((token, i) =>
      token.toLowerCase() !== wanted[i]!.toLowerCase()
    );
    if (i >= 0) return `document ${d + 1}, token ${i + 1} is ${quote(tokens[i]!)}, not ${quote(wanted[i]!)}`;
    if (tokens.length !== wanted.length) {
      return `document ${d + 1} has ${tokens.length} tokens, not ${wanted.length}`;
    }
    if (labels?.length !== tokens.length) return `document ${d + 1} does not have one label for each token`;
  }
  return gold.length === predicted.length
    ? undefined
    : `there are ${predicted.length} documents, not ${gold.length}`;
}

/** Written out, since a bootstrap spends nearly all its time here and a loop over the keys is far slower. */
export function addTallies(parts: readonly Tally[]): Tally {
  const total = {
    wnutGold: 0,
    wnutPredicted: 0,
    wnutCorrect: 0,
    paperGold: 0,
    paperPredicted: 0,
    paperCorrect: 0,
    errorsBefore: 0,
    errorsAfter: 0,
  };
  for (const part of parts) {
    total.wnutGold += part.wnutGold;
    total.wnutPredicted += part.wnutPredicted;
    total.wnutCorrect += part.wnutCorrect;
    total.paperGold += part.paperGold;
    total.paperPredicted += part.paperPredicted;
    total.paperCorrect += part.paperCorrect;
    total.errorsBefore += part.errorsBefore;
    total.errorsAfter += part.errorsAfter;
  }
  return total;
}

/** A ratio with nothing under the line is 0. */
export function scoresOf(tally: Tally): Scores {
  const ratio = (part: number, whole: number): number => whole === 0 ? 0 : part / whole;
  const f1 = (correct: number, predicted: number, gold: number): PrecisionRecall => ({
    precision: ratio(correct, predicted),
    recall: ratio(correct, gold),
    f1: ratio(2 * correct, predicted + gold),
  });
  return {
    wnut: f1(tally.wnutCorrect, tally.wnutPredicted, tally.wnutGold),
    paper: f1(tally.paperCorrect, tally.paperPredicted, tally.paperGold),
    err: ratio(tally.errorsBefore - tally.errorsAfter, tally.errorsBefore),
  };
}
