/** Trees that pick one of several rows, and say how sure they are. The first row always stands for "leave it". */
import { boost, type BoostOptions, type Question, softmaxOrNone } from "../../learn/boosting.ts";
import { type Calibration, fitCalibration } from "../../learn/calibration.ts";
import { type Forest, forestSum } from "../../learn/forest.ts";
import { networkScores, type RowNetwork, trainNetwork } from "../../learn/network.ts";
import type { RowBuffer } from "./rows.ts";

/** The column that holds the score that a row starts from. */
export const PRIOR = 0;

/** Trees that pick one of several rows. */
export interface Chooser {
  /** They score each row. */
  forest: Forest;
  /** Gives a second opinion where they are in doubt. */
  network?: RowNetwork;
  /** Turns their probability into a confidence. */
  calibration: Calibration;
}

/** Rows are scored this many trees at a time, and one that falls this far behind the best is scored no further. */
const STAGE = 10, HOPELESS = 6;
/** Below this, a proposal is too unlikely to matter to the calibration. */
const MIN_CALIBRATED = 0.05;
/** The trees are in doubt when their best change has a chance that is further than this from 0 and from 1. */
const SURE = 0.05;
/** With fewer questions than this, a network learns too little to be worth asking. */
const FEWEST_FOR_NETWORK = 2000;

/** The score of each of `size` rows from `start`: its prior, plus the leaf that it reaches in each tree. */
export function scoresOf(
  forest: Forest,
  { values, width }: RowBuffer,
  start: number,
  size: number,
): Float64Array {
  const scores = new Float64Array(size), behind = new Float64Array(size), trees = forest.roots.length;
  for (let i = 0; i < size; i++) scores[i] = values[(start + i) * width + PRIOR]!;
  let best = 0, from = 0;
  for (let running = size; from < trees && (running > 1 || behind[0] !== 0); from += STAGE) {
    best = -Infinity;
    for (let i = 0; i < size; i++) {
      if (behind[i] !== 0) continue;
      scores[i]! += forestSum(forest, values, (start + i) * width, from, Math.min(from + STAGE, trees));
      best = Math.max(best, scores[i]!);
    }
    for (let i = 0; i < size; i++) {
      if (behind[i] !== 0 || best - scores[i]! < HOPELESS) continue;
      behind[i] = best - scores[i]!;
      running--;
    }
  }
  // If the first row was left alone early, its score had not finished rising.
  if (from < trees) scores[0] = best = Math.max(best, HOPELESS);
  for (let i = 0; i < size; i++) if (behind[i] !== 0) scores[i] = best - behind[i]!;
  return scores;
}

/** The uncalibrated probability of each of `size` rows from `start`. */
export function chancesOf(forest: Forest, rows: RowBuffer, start: number, size: number): Float64Array {
  return softmaxOrNone(scoresOf(forest, rows, start, size));
}

/** The likeliest row after the first. */
export function bestChange(chances: Float64Array): number {
  let best = 1;
  for (let i = 2; i < chances.length; i++) if (chances[i]! > chances[best]!) best = i;
  return best;
}

/** The trees' scores of some rows from `start`. Where they are in doubt, each is averaged with the network's. */
export function reconsidered(
  scores: Float64Array,
  network: RowNetwork | undefined,
  { values, width }: RowBuffer,
  start: number,
): Float64Array {
  if (!network) return scores;
  const chance = softmaxOrNone(scores.slice())[bestChange(scores)]!;
  if (chance < SURE || chance > 1 - SURE) return scores;
  const rows = values.subarray(start * width, (start + scores.length) * width);
  return networkScores(network, rows, PRIOR).map((score, i) => (score + scores[i]!) / 2);
}

/** Trains on all the questions, and calibrates on the last quarter by way of trees that saw only the others. */
export async function trainChooser(
  rows: RowBuffer,
  questions: readonly Question[],
  { network, ...options }: BoostOptions & { network?: boolean },
): Promise<Chooser> {
  const fit = async (asked: readonly Question[]): Promise<Omit<Chooser, "calibration">> => ({
    forest: await boost(rows.filled(), asked, { ...options, prior: PRIOR }),
    ...network && questions.length >= FEWEST_FOR_NETWORK &&
      { network: await trainNetwork(rows.filled(), asked, { ...options, prior: PRIOR }) },
  });
  const cut = Math.floor(questions.length * 0.75), trial = await fit(questions.slice(0, cut));
  const outcomes = questions.slice(cut).map(({ start, size, answer }) => {
    const scores = reconsidered(scoresOf(trial.forest, rows, start, size), trial.network, rows, start);
    const chances = softmaxOrNone(scores), best = bestChange(chances);
    return { confidence: chances[best]!, correct: best === answer };
  });
  return {
    ...await fit(questions),
    calibration: fitCalibration(outcomes.filter(({ confidence }) => confidence >= MIN_CALIBRATED)),
  };
}
