/**
 * A linear ranking SVM (Joachims 2002): in each group of rivals, the right one should outscore every other by a
 * margin. The first rival is the default, such as "no correction".
 */
import { sum } from "../base/collections.ts";
import type { Monitor } from "../base/monitor.ts";
import { addScaled, dot, minimise, type MinimiseOptions } from "./lbfgs.ts";

/** The feature rows of the rivals, and which of them is right. */
export interface RankingExample {
  rows: readonly (readonly number[])[];
  right: number;
}

/** As in Platt scaling, scores are multiplied by `sharpness`, and the default gets a `headStart`, before a softmax. */
export interface RankingSvm {
  /** One for each feature. */
  weights: Float64Array;
  /** What scores are multiplied by. */
  sharpness: number;
  /** What is then added to the default's. */
  headStart: number;
}

function softmax(scores: readonly number[], sharpness: number, headStart: number): number[] {
  const scaled = scores.map((score, i) => score * sharpness + (i === 0 ? headStart : 0));
  const top = Math.max(...scaled), powers = scaled.map((score) => Math.exp(score - top)), total = sum(powers);
  return powers.map((power) => power / total);
}

/** Each rival's chance of being the right one. They add up to 1. */
export function confidencesOf(svm: RankingSvm, rows: RankingExample["rows"]): number[] {
  return softmax(rows.map((row) => dot(svm.weights, row)), svm.sharpness, svm.headStart);
}

/** Finds the scaling under which the right rivals are likeliest. A unit Gaussian prior keeps it finite. */
async function calibrate(
  examples: readonly RankingExample[],
  weights: Float64Array,
  monitor?: Monitor,
): Promise<RankingSvm> {
  const groups = examples.map(({ rows, right }) => ({ scores: rows.map((row) => dot(weights, row)), right }));
  const { point } = await minimise(
    (point, gradient) => {
      let loss = dot(point, point) / 2;
      gradient.set(point);
      for (const { scores, right } of groups) {
        const chances = softmax(scores, point[0]!, point[1]!);
        loss -= Math.log(chances[right]!);
        gradient[0]! += dot(chances, scores) - scores[right]!;
        gradient[1]! += chances[0]! - +(right === 0);
      }
      return loss;
    },
    2,
    { task: "Calibrating the SVM", monitor },
  );
  return { weights, sharpness: point[0]!, headStart: point[1]! };
}

/**
 * Minimises half the squared weights plus `cost` times the squared hinge loss of every (right, wrong) difference:
 * LIBLINEAR's primal problem, with no intercept. Groups where the default is right weigh as much in total as the
 * others. With no examples, all rivals come out equally likely.
 */
export async function trainRankingSvm(
  examples: readonly RankingExample[],
  { width, cost, ...options }: MinimiseOptions & { width: number; cost: number },
): Promise<RankingSvm> {
  const defaults = examples.filter(({ right }) => right === 0).length;
  const differences = examples.flatMap(({ rows, right }) => {
    const weight = cost * examples.length / 2 / (right === 0 ? defaults : examples.length - defaults);
    return rows.filter((_, i) => i !== right)
      .map((row) => ({ difference: rows[right]!.map((value, f) => value - row[f]!), weight }));
  });
  const objective = (point: Float64Array, gradient: Float64Array): number => {
    let loss = dot(point, point) / 2;
    gradient.set(point);
    for (const { difference, weight } of differences) {
      const shortfall = 1 - dot(point, difference);
      if (shortfall <= 0) continue;
      loss += weight * shortfall ** 2;
      addScaled(gradient, -2 * weight * shortfall, difference);
    }
    return loss;
  };
  const { point } = await minimise(objective, width, {
    task: "Training the SVM",
    tolerance: 1e-10,
    ...options,
  });
  return await calibrate(examples, point, options.monitor);
}
