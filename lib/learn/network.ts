/**
 * A network of one hidden layer that chooses among rows, as the trees of boosting.ts do. Trees cut each feature into
 * steps, and a network draws a smooth slope through all of them, so the two make different errors.
 *
 * Shapes: a row has F features, and there are H hidden units.
 */
import { type Monitor, tick } from "../base/monitor.ts";
import { type Random, randomStream, shuffled } from "../base/random.ts";
import type { FeatureRows } from "./bins.ts";
import { type Question, softmaxOrNone } from "./boosting.ts";

/** A small network that scores rows of features. It is plain data, and can be stored as it is. */
export interface RowNetwork {
  /** The mean of each feature, once it is squashed. [F] */
  readonly means: Float32Array;
  /** What brings each to a deviation of about 1, or 0 for a feature that never varied. [F] */
  readonly scales: Float32Array;
  /** For each hidden unit: a weight for each input, its bias, and its weight in the score. Then the score's bias. */
  readonly weights: Float64Array;
}

export interface NetworkOptions {
  /** A feature, half of whose value is the score that a row starts from. */
  prior: number;
  seed?: number;
  monitor?: Monitor;
}

/** H, which is a multiple of 4. */
const HIDDEN = 16;
const EPOCHS = 6, BATCH = 128, RATE = 0.01, DECAY = 0.2;
/** The share of the steps over which the rate rises. It then falls to 0. */
const WARM_UP = 0.2;
/** Inputs are cut off at this many deviations. */
const FURTHEST = 5;

/** Counts run to millions, so the network reads their logarithms. */
const squashed = (x: number): number => x === 0 ? 0 : x > 0 ? Math.log(1 + 2 * x) : -Math.log(1 - 2 * x);

/** What the network reads of some whole rows. */
function inputsOf({ means, scales }: RowNetwork, values: Float32Array): Float32Array {
  const inputs = new Float32Array(values.length), width = means.length;
  for (let at = 0; at < values.length; at += width) {
    for (let f = 0; f < width; f++) {
      const x = (squashed(values[at + f]!) - means[f]!) * scales[f]!;
      inputs[at + f] = x > FURTHEST ? FURTHEST : x < -FURTHEST ? -FURTHEST : x;
    }
  }
  return inputs;
}

/** The score of the row that starts at `inputs[at]`. It leaves the hidden units' values in `units`, from `unitsAt`. */
function forward(
  { weights, means: { length: width } }: RowNetwork,
  inputs: Float32Array,
  at: number,
  units: Float64Array,
  unitsAt: number,
): number {
  const stride = width + 2;
  let score = weights[weights.length - 1]!;
  // Four sums at a time, so that none waits for its own last addition.
  for (let w = 0; w + 1 < weights.length; w += 4 * stride) {
    let a = 0, b = 0, c = 0, d = 0;
    for (let f = 0, i = w; f < width; f++, i++) {
      const x = inputs[at + f]!;
      a += x * weights[i]!;
      b += x * weights[i + stride]!;
      c += x * weights[i + 2 * stride]!;
      d += x * weights[i + 3 * stride]!;
    }
    for (let k = 0, bias = w + width; k < 4; k++, bias += stride) {
      const unit = Math.max(0, (k === 0 ? a : k === 1 ? b : k === 2 ? c : d) + weights[bias]!);
      score += (units[unitsAt++] = unit) * weights[bias + 1]!;
    }
  }
  return score;
}

/** The score of each of some whole rows, ready for {@link softmaxOrNone}. */
export function networkScores(network: RowNetwork, values: Float32Array, prior: number): Float64Array {
  const width = network.means.length, inputs = inputsOf(network, values);
  const scores = new Float64Array(values.length / width);
  const units = new Float64Array((network.weights.length - 1) / (width + 2));
  for (let row = 0; row < scores.length; row++) {
    scores[row] = values[row * width + prior]! / 2 + forward(network, inputs, row * width, units, 0);
  }
  return scores;
}

/** Gives a function that adds to `gradient` the slope, along each weight, of one question's log loss. */
export function backward(
  network: RowNetwork,
  { values, width }: FeatureRows,
  prior: number,
): (question: Question, gradient: Float64Array) => void {
  const { weights } = network, inputs = inputsOf(network, values);
  let scores = new Float64Array(0), units = new Float64Array(0);
  return ({ start, size, answer }, gradient) => {
    if (size > scores.length) scores = new Float64Array(size), units = new Float64Array(size * HIDDEN);
    for (let row = 0, at = start * width; row < size; row++, at += width) {
      scores[row] = values[at + prior]! / 2 + forward(network, inputs, at, units, row * HIDDEN);
    }
    softmaxOrNone(scores, 0, size);
    for (let row = 0, at = start * width; row < size; row++, at += width) {
      const error = scores[row]! - +(row === answer);
      // Most rows are plainly wrong, and have next to nothing to teach.
      if (Math.abs(error) < 1e-3) continue;
      gradient[weights.length - 1]! += error;
      for (let h = 0, w = 0; h < HIDDEN; h++, w += width + 2) {
        const unit = units[row * HIDDEN + h]!, back = error * weights[w + width + 1]!;
        if (unit === 0) continue;
        for (let f = 0; f < width; f++) gradient[w + f]! += back * inputs[at + f]!;
        gradient[w + width]! += back;
        gradient[w + width + 1]! += error * unit;
      }
    }
  };
}

export function untrainedNetwork({ values, width }: FeatureRows, random: Random): RowNetwork {
  const count = values.length / width, means = new Float64Array(width), squares = new Float64Array(width);
  for (let i = 0; i < values.length; i++) {
    const x = squashed(values[i]!);
    means[i % width]! += x / count;
    squares[i % width]! += x * x / count;
  }
  const deviations = means.map((mean, f) => Math.sqrt(Math.max(0, squares[f]! - mean * mean)));
  return {
    means: Float32Array.from(means),
    scales: Float32Array.from(deviations, (deviation) => deviation < 1e-4 ? 0 : 1 / (deviation + 0.05)),
    weights: new Float64Array(HIDDEN * (width + 2) + 1).map(() => (2 * random() - 1) / Math.sqrt(width)),
  };
}

/** Fits a network to the questions, by Adam with weight decay. */
export async function trainNetwork(
  rows: FeatureRows,
  questions: readonly Question[],
  { prior, seed = 0, monitor = {} }: NetworkOptions,
): Promise<RowNetwork> {
  const random = randomStream(seed, "network"), network = untrainedNetwork(rows, random);
  const { weights } = network, addSlope = backward(network, rows, prior);
  const gradient = new Float64Array(weights.length), first = gradient.slice(), second = gradient.slice();
  const steps = EPOCHS * Math.ceil(questions.length / BATCH);
  for (let step = 0; step < steps;) {
    const order = shuffled(questions, random);
    for (let from = 0; from < order.length; from += BATCH) {
      gradient.fill(0);
      for (const question of order.slice(from, from + BATCH)) addSlope(question, gradient);
      const done = ++step / steps, rate = RATE * Math.min(done / WARM_UP, (1 - done) / (1 - WARM_UP));
      const unbias = Math.sqrt(1 - 0.999 ** step) / (1 - 0.9 ** step);
      for (let i = 0; i < weights.length; i++) {
        first[i] = 0.9 * first[i]! + 0.1 * gradient[i]!;
        second[i] = 0.999 * second[i]! + 0.001 * gradient[i]! * gradient[i]!;
        weights[i]! -= rate * (unbias * first[i]! / (Math.sqrt(second[i]!) + 1e-6) + DECAY * weights[i]!);
      }
      await tick(monitor, { task: "Training the network", done: step, total: steps, unit: "steps" });
    }
  }
  return network;
}
