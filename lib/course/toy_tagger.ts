/** A tagger small enough to follow by hand. It runs the real layers, and shows their weights as plain arrays. */
import { chunks } from "../base/collections.ts";
import { LexnormError } from "../base/errors.ts";
import { type Monitor, tick } from "../base/monitor.ts";
import type { Point } from "../display/plots.ts";
import { useBackend } from "../engine/backend.ts";
import { crossEntropy } from "../engine/kernels/cross_entropy.ts";
import { type Scalar, type Tensor, type Tensor2D, tf } from "../engine/tf.ts";
import { linear, recurrent } from "../nn/layers.ts";
import { Optimiser } from "../nn/optimiser.ts";
import { Parameters, type Weights } from "../nn/parameters.ts";

/** `U` multiplies the input and `W` the previous state, as in the paper. Each product has a bias. */
export interface GateWeights {
  /** A row for each number of the input. */
  U: number[][];
  /** A row for each number of the state. */
  W: number[][];
  /** The bias of the product with `U`. */
  bU: number[];
  /** The bias of the product with `W`. */
  bW: number[];
}

/** One direction of a GRU layer. */
export type GruWeights = Record<"reset" | "update" | "candidate", GateWeights>;

/** All the weights of a toy tagger, or the gradient of each. */
export interface ToyWeights {
  /** The GRU that reads from the left. */
  forward: GruWeights;
  /** The GRU that reads from the right. */
  backward: GruWeights;
  /** The linear layer: `A` has a row for each number of a state, and a column for each label. */
  output: { A: number[][]; b: number[] };
}

/** A document as a toy tagger learns from it. */
export interface ToyExample {
  /** Each token's vector. */
  vectors: number[][];
  /** The number of each token's label. */
  labels: number[];
}

/** How a toy tagger is trained. */
export interface ToyTraining {
  /** How many steps to take. */
  steps: number;
  /** The learning rate. */
  rate: number;
  /** How much of the last step carries over; by default, none. */
  momentum?: number;
  /** Batches, by name, whose loss is measured as training goes. Measuring changes nothing. */
  watch: Readonly<Record<string, readonly ToyExample[]>>;
  /** The steps between measurements; by default, 1. */
  every?: number;
  /** For progress and Stop. */
  monitor?: Monitor;
}

/** An untrained tagger. Nothing changes its weights. */
export interface ToyTagger extends ToyWeights {
  /** The Bi-GRU's state at each token of one document, forward half first. */
  states(vectors: number[][]): Promise<number[][]>;
  /** The mean cross-entropy of a packed batch, given each token's vector and the number of its label. */
  loss(vectors: number[][][], labels: number[][]): Promise<number>;
  /** The gradient of that loss. */
  gradient(batch: readonly ToyExample[]): Promise<ToyWeights>;
  /**
   * Trains a copy with the library's optimiser, on the batch that `batchAt` gives for each step. Returns the curves
   * of `watch`: `x` is the number of steps taken, `y` the loss, and `group` the name.
   */
  train(batchAt: (step: number) => readonly ToyExample[], options: ToyTraining): Promise<Point[]>;
}

interface Sizes {
  inputs: number;
  hidden: number;
  labels: number;
}

/** The layers, with the weights that the seed gives. */
class Network {
  readonly parameters: Parameters;
  readonly #gru;
  readonly #output;

  constructor(private readonly sizes: Sizes, seed: number) {
    this.parameters = new Parameters(seed);
    this.#gru = recurrent(this.parameters, "gru", sizes);
    this.#output = linear(this.parameters, "output", [2 * sizes.hidden, sizes.labels]);
  }

  states(documents: readonly number[][][]): Tensor2D {
    const rows = documents.flat(), { inputs } = this.sizes, values = new Float32Array(rows.length * inputs);
    if (rows.length === 0 || rows.some(({ length }) => length !== inputs)) {
      throw new LexnormError(`This toy tagger takes one or more vectors of ${inputs} numbers each.`);
    }
    rows.forEach((row, i) => values.set(row, i * inputs));
    return this.#gru(tf.tensor2d(values, [rows.length, inputs]), documents.map(({ length }) => length));
  }

  loss(batch: readonly ToyExample[]): Scalar {
    const count = this.sizes.labels;
    const isLabel = (label: number): boolean => Number.isInteger(label) && label >= 0 && label < count;
    if (!batch.every(({ vectors, labels }) => labels?.length === vectors?.length && labels?.every(isLabel))) {
      throw new LexnormError(`Each token needs a vector, and a label's number from 0 to ${count - 1}.`);
    }
    const scores = this.#output(this.states(batch.map(({ vectors }) => vectors)));
    return tf.mean(crossEntropy(scores, batch.flatMap(({ labels }) => labels)));
  }
}

/** The layers keep the gates and directions side by side in a few matrices. This takes them apart. */
function unpacked(weights: Weights, { hidden, labels }: Sizes): ToyWeights {
  const rows = (name: string, width: number): number[][] => chunks([...weights.get(name)!], width);
  const block = (row: number[], index: number): number[] => row.slice(index * hidden, (index + 1) * hidden);
  const direction = (d: number): GruWeights => {
    const gate = (g: number): GateWeights => ({
      U: rows("gru.0.input.weights", 6 * hidden).map((row) => block(row, 3 * d + g)),
      W: chunks(rows("gru.0.state.weights", 3 * hidden), hidden)[d]!.map((row) => block(row, g)),
      bU: rows("gru.0.input.bias", hidden)[3 * d + g]!,
      bW: rows("gru.0.state.bias", hidden)[3 * d + g]!,
    });
    return { reset: gate(0), update: gate(1), candidate: gate(2) };
  };
  const output = { A: rows("output.weights", labels), b: [...weights.get("output.bias")!] };
  return { forward: direction(0), backward: direction(1), output };
}

async function read<T>(compute: () => Tensor): Promise<T> {
  const result = tf.tidy(compute);
  return await result.array().finally(() => result.dispose()) as T;
}

async function gradientOf(network: Network, batch: readonly ToyExample[]): Promise<Weights> {
  const { variables } = network.parameters, names = [...variables.keys()];
  const grads = tf.tidy(() =>
    tf.engine().gradients(() => network.loss(batch), [...variables.values()]).grads
  );
  const values = await Promise.all(grads.map(async (each) => (await each.data<"float32">()).slice()));
  tf.dispose(grads);
  return new Map(names.map((name, i) => [name, values[i]!]));
}

async function train(
  network: Network,
  batchAt: (step: number) => readonly ToyExample[],
  { steps, rate, momentum = 0, watch, every = 1, monitor = {} }: ToyTraining,
): Promise<Point[]> {
  const optimiser = new Optimiser([network.parameters], { optimiser: "sgd", momentum, clip: 0 });
  const points: Point[] = [];
  try {
    if (!(steps >= 1 && rate >= 0 && every >= 1 && watch)) {
      throw new LexnormError("Training needs a number of steps, a rate, and batches to watch.");
    }
    for (let step = 0; step <= steps; step++) {
      for (const [group, batch] of step % every === 0 ? Object.entries(watch) : []) {
        points.push({ x: step, y: await read(() => network.loss(batch)), group });
      }
      if (step < steps) optimiser.minimise(() => network.loss(batchAt(step)), rate, step).dispose();
      await tick(monitor, { task: "Training the toy tagger", done: step, total: steps, unit: "steps" });
    }
    return points;
  } finally {
    optimiser.moments.dispose();
    network.parameters.dispose();
  }
}

/** One untrained Bi-GRU layer and a linear layer. */
export async function toyTagger(
  { seed = 1, ...sizes }: { inputs: number; hidden: number; labels: number; seed?: number },
): Promise<ToyTagger> {
  await useBackend();
  const network = new Network(sizes, seed);
  return {
    ...unpacked(await network.parameters.weights(), sizes),
    states: (vectors) => read(() => network.states([vectors])),
    loss: (batch, labels) =>
      read(() => network.loss(batch.map((vectors, d) => ({ vectors, labels: labels[d]! })))),
    gradient: async (batch) => unpacked(await gradientOf(network, batch), sizes),
    train: (batchAt, options) => train(new Network(sizes, seed), batchAt, options),
  };
}
