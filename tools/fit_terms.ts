/** Fits the weights that order the terms, on the development fields: `deno run -A tools/fit_terms.ts`. */
import { sum } from "../lib/base/collections.ts";
import { projectPath } from "../lib/base/paths.ts";
import { wordsOf } from "../lib/evaluation/raw_text.ts";
import type { Cleaner } from "../lib/normalise/cleaner.ts";
import { loadCleaner } from "../lib/normalise/in_memory.ts";
import { featuresOf } from "../lib/normalise/terms/chance.ts";
import { OccurrenceReader } from "../lib/normalise/terms/occurrences.ts";
import { surveyOf } from "../lib/normalise/terms/terms_of.ts";
import { Alignment } from "./alignment.ts";
import { type Field, loadFields } from "./fields.ts";

const STEPS = 600, RATE = 0.3, SHRINKAGE = 1.5;

/** A term, and the share of the occurrences that the model left which the right forms change. */
export interface Example {
  key: string;
  features: [name: string, value: number][];
  changed: number;
  weight: number;
}

/** One example for each term that the model leaves somewhere in a row with a right form. */
export async function examplesOf({ texts, right }: Field, cleaner: Cleaner): Promise<Example[]> {
  const { words, contexts } = await surveyOf([texts], cleaner, () => Promise.resolve());
  const rows = [...right], outcomes = new Map<string, number[]>();
  const read = await new OccurrenceReader(cleaner).read(rows.map(([row]) => texts[row]!), { guesses: true });
  read.forEach((row, i) => {
    const alignment = new Alignment(row.text, rows[i]![1]);
    for (const one of contexts.applied(row)) {
      const answer = alignment.rightOf(one);
      if (one.reading?.isMade || !answer || !/\p{L}/u.test(one.key.replaceAll("<n>", ""))) continue;
      const isChanged = String(wordsOf(answer)) !== String(wordsOf(row.text.slice(one.start, one.end)));
      outcomes.getOrInsertComputed(one.key, () => []).push(+isChanged);
    }
  });
  return [...outcomes].flatMap(([key, each]) => {
    const tally = words.tallies.byKey.get(key);
    // The frequent terms are those that compete for the first rows.
    return tally
      ? {
        key,
        features: featuresOf(tally, words),
        changed: sum(each) / each.length,
        weight: Math.min(Math.sqrt(each.length), 5),
      }
      : [];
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
    examples.forEach(({ changed, weight }, i) => {
      const score = rows[i]!.reduce((total, { at, value }) => total + weights[at]! * value, 0);
      const error = weight * (1 / (1 + Math.exp(-score)) - changed);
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

if (import.meta.main) {
  const examples: Example[][] = [];
  for (const field of (await loadFields()).filter(({ use }) => use === "development")) {
    examples.push(await examplesOf(field, await (await loadCleaner()).learn(field.texts)));
  }
  const text = `${JSON.stringify(fit(examples.flat()), null, 2)}\n`;
  await Deno.writeTextFile(projectPath("lib/normalise/terms/weights.json"), text);
}
