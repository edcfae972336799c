import { mean, range } from "../base/collections.ts";

/** A stated probability, and whether the thing came true. */
export interface Outcome {
  readonly confidence: number;
  readonly correct: boolean;
}

/** Platt's scaling: a straight line on the log-odds. It keeps the order of confidences. */
export interface Calibration {
  /** Under 1 it makes confidences less extreme. */
  readonly slope: number;
  /** Over 0 it raises them all. */
  readonly intercept: number;
}

/** One point of a reliability plot. */
export interface ReliabilityBin {
  /** The mean confidence in a band. */
  confidence: number;
  /** The share of the band that was right. */
  accuracy: number;
  /** How many fall in the band. */
  count: number;
}

const EDGE = 1e-7, NEWTON_STEPS = 50;

function logOdds(probability: number): number {
  const inside = Math.min(Math.max(probability, EDGE), 1 - EDGE);
  return Math.log(inside / (1 - inside));
}

export function calibrated(confidence: number, { slope, intercept }: Calibration): number {
  return 1 / (1 + Math.exp(-slope * logOdds(confidence) - intercept));
}

/** Fits the line to held-out outcomes. `prior` pulls it towards changing nothing, so that a few can't bend it far. */
export function fitCalibration(outcomes: readonly Outcome[], prior = 5): Calibration {
  let slope = 1, intercept = 0;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    let bySlope = prior * (slope - 1), byIntercept = prior * intercept, xx = prior, x1 = 0, ones = prior;
    for (const { confidence, correct } of outcomes) {
      const x = logOdds(confidence), p = calibrated(confidence, { slope, intercept }), weight = p * (1 - p);
      bySlope += (p - +correct) * x;
      byIntercept += p - +correct;
      xx += weight * x * x;
      x1 += weight * x;
      ones += weight;
    }
    const determinant = xx * ones - x1 * x1;
    const a = (ones * bySlope - x1 * byIntercept) / determinant;
    const b = (xx * byIntercept - x1 * bySlope) / determinant;
    // Newton's method overshoots from an overconfident start, so its steps are kept short.
    const damping = Math.max(1, 5 * Math.hypot(a, b));
    slope -= a / damping;
    intercept -= b / damping;
  }
  return { slope: Math.max(slope, 0.05), intercept };
}

/** Groups outcomes into equal bands of confidence, leaving out the empty ones. */
export function reliability(outcomes: readonly Outcome[], bands = 10): ReliabilityBin[] {
  const groups = Map.groupBy(
    outcomes,
    ({ confidence }) => Math.min(Math.floor(confidence * bands), bands - 1),
  );
  return range(bands).flatMap((band) => {
    const group = groups.get(band);
    if (!group) return [];
    const confidence = mean(group.map((outcome) => outcome.confidence));
    return [{ confidence, accuracy: mean(group.map(({ correct }) => +correct)), count: group.length }];
  });
}
