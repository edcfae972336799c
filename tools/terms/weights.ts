/** Learns, from rows with right forms, which terms an answer pays for. */
import { commonest, countOf } from "../../lib/base/collections.ts";
import { wordsOf } from "../../lib/evaluation/raw_text.ts";
import type { Cleaner } from "../../lib/normalise/cleaner.ts";
import { withNumberSlots } from "../../lib/normalise/number_patterns.ts";
import { featuresOf } from "../../lib/normalise/terms/chance.ts";
import { OccurrenceReader } from "../../lib/normalise/terms/occurrences.ts";
import type { Survey } from "../../lib/normalise/terms/survey.ts";
import { Alignment } from "../alignment.ts";
import type { Field } from "../fields.ts";

const STEPS = 300, RATE = 0.5, SHRINKAGE = 2;
/** The frequent terms are those that compete for the first rows, so an example weighs more, up to this. */
const MOST_WEIGHT = 12;

/** A term, and the share of its occurrences that its commonest right form mends, less those that it spoils. */
export interface Example {
  key: string;
  features: [name: string, value: number][];
  gain: number;
  weight: number;
}

const measured = (text: string): string => String(wordsOf(withNumberSlots(text)));

/** One example for each term that a row with a right form has. */
export async function examplesOf(
  { texts, right }: Field,
  cleaner: Cleaner,
  { words, contexts }: Survey,
): Promise<Example[]> {
  const rows = [...right], outcomes = new Map<string, { answer: string; isRight: boolean }[]>();
  const read = await new OccurrenceReader(cleaner).read(rows.map(([row]) => texts[row]!), { guesses: true });
  read.forEach((row, i) => {
    const alignment = new Alignment(row.text, rows[i]![1]);
    for (const one of contexts.applied(row)) {
      const answer = alignment.rightOf(one), cleaned = one.reading?.isMade ? one.reading.to : one.key;
      if (!answer || !/\p{L}/u.test(one.key.replaceAll("<n>", ""))) continue;
      outcomes.getOrInsertComputed(one.key, () => []).push({
        answer: measured(answer),
        isRight: measured(answer) === measured(cleaned),
      });
    }
  });
  return [...outcomes].flatMap(([key, each]) => {
    const tally = words.tallies.byKey.get(key);
    if (!tally) return [];
    const [, answered] = commonest(countOf(each.map(({ answer }) => answer)), 1)[0]!;
    return {
      key,
      features: featuresOf(tally, words),
      gain: Math.max(answered - each.filter(({ isRight }) => isRight).length, 0) / each.length,
      weight: Math.min(Math.sqrt(tally.count), each.length * 2, MOST_WEIGHT),
    };
  });
}

/** Logistic regression with a penalty on squared weights, by AdaGrad on all the examples at once. */
export function fit(examples: readonly Example[]): Record<string, number> {
  const names = [...new Set(examples.flatMap(({ features }) => features.map(([name]) => name)))].sort();
  const places = new Map(names.map((name, i) => [name, i]));
  const rows = examples.map(({ features }) =>
    features.map(([name, value]) => ({ at: places.get(name)!, value }))
  );
  const weights = new Float64Array(names.length), squares = new Float64Array(names.length).fill(1e-8);
  for (let step = 0; step < STEPS; step++) {
    const gradient = weights.map((weight) => SHRINKAGE * weight);
    examples.forEach(({ gain, weight }, i) => {
      const score = rows[i]!.reduce((total, { at, value }) => total + weights[at]! * value, 0);
      const error = weight * (1 / (1 + Math.exp(-score)) - gain);
      for (const { at, value } of rows[i]!) gradient[at]! += error * value;
    });
    gradient.forEach((slope, at) => {
      squares[at] = 0.98 * squares[at]! + slope * slope;
      weights[at]! -= RATE * (1 - step / STEPS) * slope / Math.sqrt(squares[at]!);
    });
  }
  return Object.fromEntries(
    names.map((name, i) => [name, Number(weights[i]!.toFixed(2))]).filter(([, weight]) => weight),
  );
}
