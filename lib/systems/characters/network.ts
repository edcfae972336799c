/** What the character networks share: each maps sequences of symbols to rows of scores, and learns the same way. */
import { chunks, sum } from "../../base/collections.ts";
import type { CurvePoint } from "../../base/monitor.ts";
import { type Random, randomStream } from "../../base/random.ts";
import type { LabelledDocument } from "../../data/document.ts";
import type { Job, Task } from "../../data/job.ts";
import { crossEntropy } from "../../engine/kernels/cross_entropy.ts";
import { type Tensor2D, tf } from "../../engine/tf.ts";
import { type Choices, classify } from "../../nn/classify.ts";
import { fit } from "../../nn/fit.ts";
import { normal, Parameters, type Weights } from "../../nn/parameters.ts";
import { denseRows, type Rows, sharedRows } from "../../nn/rows.ts";
import type { NetworkSettings } from "../../nn/training_settings.ts";
import { type Round, trainInRounds } from "../rounds.ts";

const INPUTS_A_PREDICTION = 128;

export type Symbols = readonly number[];

export interface Network {
  /** The rows of every input, one input after another. `noise` switches dropout on. */
  logits(inputs: readonly Symbols[], noise?: Random): Tensor2D;
  /** How many rows an input has. */
  rowsOf(input: Symbols): number;
}

export interface Example {
  input: Symbols;
  /** The right class of each of its rows. */
  classes: readonly number[];
  weight: number;
}

/** A `tuned` for the `cpu` preset: a small training set makes too few steps unless its batches are small too. */
export function smallerBatches({ preset, dataset }: Task): { batch?: number } {
  return preset === "cpu" && dataset.trainSize < 1000 ? { batch: 32 } : {};
}

/** A learned vector for each of `count` symbols. A layer that reads them projects each symbol once. */
export function symbolVectors(
  parameters: Parameters,
  count: number,
  width: number,
): (symbols: Symbols) => Rows {
  const vectors = parameters.add("symbols", [count, width], normal(1));
  return (symbols) => sharedRows(denseRows(vectors), symbols);
}

/** For each input, the likeliest class of each of its rows. */
export async function consult(network: Network, inputs: readonly Symbols[]): Promise<Choices[]> {
  const answers: Choices[] = [];
  for (const group of chunks(inputs, INPUTS_A_PREDICTION)) {
    const { classes, probabilities } = await classify(() => network.logits(group));
    let start = 0;
    for (const input of group) {
      const end = start + network.rowsOf(input);
      answers.push({
        classes: classes.subarray(start, end),
        probabilities: probabilities.subarray(start, end),
      });
      start = end;
    }
  }
  return answers;
}

/** The weighted share of the examples that are wholly right. */
async function accuracy(network: Network, examples: readonly Example[]): Promise<number> {
  const answers = await consult(network, examples.map(({ input }) => input));
  const right = examples.filter(({ classes }, i) => classes.every((id, k) => id === answers[i]!.classes[k]));
  return sum(right.map(({ weight }) => weight)) / (sum(examples.map(({ weight }) => weight)) || 1);
}

export interface Course {
  /** Shown with the progress. It also seeds the network, so that two of one job differ. */
  task: string;
  build(parameters: Parameters): Network;
  examplesOf(documents: readonly LabelledDocument[]): Example[];
}

/** Trains a network and frees it. The same `build` makes it again from the weights. */
export function trainNetwork(
  course: Course,
  job: Job<NetworkSettings>,
): Promise<{ weights: Weights; curve: CurvePoint[] }> {
  return trainInRounds(job, (round) => trainOnce(course, round));
}

async function trainOnce(
  { task, build, examplesOf }: Course,
  { job, kept, heldOut, purpose }: Round,
): Promise<{ weights: Weights; curve: CurvePoint[] }> {
  const seed = Math.floor(randomStream(job.seed, task)() * 2 ** 32), parameters = new Parameters(seed);
  try {
    const network = build(parameters), checked = examplesOf(heldOut);
    const curve = await fit({
      task: task + purpose,
      examples: examplesOf(kept),
      parameters: [parameters],
      loss(batch, noise) {
        const logits = network.logits(batch.map(({ input }) => input), noise);
        const losses = crossEntropy(logits, batch.flatMap(({ classes }) => classes));
        const shares = batch.flatMap(({ classes, weight }) => classes.map(() => weight / losses.size));
        return tf.sum(tf.mul(losses, tf.tensor1d(shares)));
      },
      evaluate: () => accuracy(network, checked),
    }, { ...job, seed });
    return { weights: await parameters.weights(), curve };
  } finally {
    parameters.dispose();
  }
}
