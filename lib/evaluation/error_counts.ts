/** The kinds of error that Table 8 and section 6.1.5 count. */
import { commonest, countOf } from "../base/collections.ts";
import { fold, type LetterCase } from "../data/convention.ts";
import { type LabelledDocument, pairsOf } from "../data/document.ts";

const EXAMPLES = 10;

/** Each count is a part of the one before. */
export interface ErrorCounts {
  /** Tokens with a wrong label. */
  all: number;
  /** Those that occur in the training documents: the paper's total errors. */
  seen: number;
  /** Those that were changed, rather than left alone: the paper's normalisation errors. */
  changed: number;
  /** Those that are measurements. */
  measurements: number;
  /** The same two counts for the tokens that training never saw. */
  unseen: { changed: number; measurements: number };
  /** The commonest wrongly changed measurements, seen or not. */
  examples: { token: string; predicted: string; right: string; seen: boolean }[];
}

/** Whether a token joins a number to a unit or a mark of one, as `10'h` and `50lbs` do. */
export function isMeasurement(token: string): boolean {
  return /\d['"’”]|\d-?(?!(st|nd|rd|th)$)\p{L}/iu.test(token);
}

/**
 * Sorts the errors of `predicted`, whose documents are those of `gold`, by a model that learned from `train`.
 *
 * ```ts
 * const gold = [{ tokens: ["ee", "fell"], labels: ["employee", "fell"] }];
 * const idle = [{ tokens: ["ee", "fell"], labels: ["ee", "fell"] }];
 * console.assert(countErrors(gold, idle, { train: gold, case: "lower" }).seen === 1);
 * ```
 */
export function countErrors(
  gold: readonly LabelledDocument[],
  predicted: readonly LabelledDocument[],
  { train, case: letterCase }: { train: readonly LabelledDocument[]; case: LetterCase },
): ErrorCounts {
  const folded = (documents: readonly LabelledDocument[]): string[][] =>
    pairsOf(documents).map((pair) => pair.map((text) => fold(text, letterCase)));
  const known = new Set(folded(train).map(([token]) => token)), guesses = folded(predicted);
  const errors = folded(gold)
    .map(([token, right], i) => ({
      token: token!,
      predicted: guesses[i]![1]!,
      right: right!,
      seen: known.has(token),
    }))
    .filter(({ predicted, right }) => predicted !== right);
  const changed = errors.filter(({ token, predicted }) => predicted !== token);
  const measurements = changed.filter(({ token }) => isMeasurement(token));
  const tally = (seen: boolean): ErrorCounts["unseen"] => ({
    changed: changed.filter((error) => error.seen === seen).length,
    measurements: measurements.filter((error) => error.seen === seen).length,
  });
  return {
    all: errors.length,
    seen: errors.filter(({ seen }) => seen).length,
    ...tally(true),
    unseen: tally(false),
    examples: commonest(countOf(measurements.map(({ token }) => token)), EXAMPLES)
      .map(([token]) => measurements.find((error) => error.token === token)!),
  };
}
