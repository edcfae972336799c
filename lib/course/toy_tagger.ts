/** A tagger small enough to follow by hand. It runs the real layers, and shows their weights as plain arrays. */
import { chunks } from "../base/collections.ts";
import { useBackend } from "../engine/backend.ts";
import { crossEntropy } from "../engine/kernels/cross_entropy.ts";
import { type Tensor, tf } from "../engine/tf.ts";
import { linear, recurrent } from "../nn/layers.ts";
import { Parameters } from "../nn/parameters.ts";

/** `U` multiplies the input and `W` the previous state, as in the paper. Each product has a bias. */
export interface GateWeights {
  /** The weights on the input. */
  U: number[][];
  /** The weights on the previous state. */
  W: number[][];
  /** The bias of the product with `U`. */
  bU: number[];
  /** The bias of the product with `W`. */
  bW: number[];
}

/** One direction of a GRU layer. */
export type GruWeights = Record<"reset" | "update" | "candidate", GateWeights>;

/** A Bi-GRU that is small enough to follow by hand, as plain numbers. */
export interface ToyTagger {
  /** The GRU that reads left to right. */
  forward: GruWeights;
  /** The GRU that reads right to left. */
  backward: GruWeights;
  /** The linear layer: `A` has a row for each number of a state, and a column for each label. */
  output: { A: number[][]; b: number[] };
  /** The Bi-GRU's state at each token of one document, forward half first. */
  states(vectors: number[][]): Promise<number[][]>;
  /** The mean cross-entropy of a packed batch, given each token's vector and the number of its label. */
  loss(vectors: number[][][], labels: number[][]): Promise<number>;
}

/** One untrained Bi-GRU layer and a linear layer. */
export async function toyTagger(
  { inputs, hidden, labels, seed = 1 }: { inputs: number; hidden: number; labels: number; seed?: number },
): Promise<ToyTagger> {
  await useBackend();
  const parameters = new Parameters(seed), gru = recurrent(parameters, "gru", { inputs, hidden });
  const output = linear(parameters, "output", [2 * hidden, labels]), weights = await parameters.weights();
  const rows = (name: string, width: number): number[][] => chunks([...weights.get(name)!], width);

  const direction = (d: number): GruWeights => {
    const gate = (g: number): GateWeights => {
      const block = (row: number[], index: number): number[] =>
        row.slice(index * hidden, (index + 1) * hidden);
      return {
        U: rows("gru.0.input.weights", 6 * hidden).map((row) => block(row, 3 * d + g)),
        W: chunks(rows("gru.0.state.weights", 3 * hidden), hidden)[d]!.map((row) => block(row, g)),
        bU: rows("gru.0.input.bias", hidden)[3 * d + g]!,
        bW: rows("gru.0.state.bias", hidden)[3 * d + g]!,
      };
    };
    return { reset: gate(0), update: gate(1), candidate: gate(2) };
  };
  const read = async <T>(compute: () => Tensor): Promise<T> => {
    const result = tf.tidy(compute);
    return await result.array().finally(() => result.dispose()) as T;
  };
  const statesOf = (batch: number[][][]) => gru(tf.tensor2d(batch.flat()), batch.map(({ length }) => length));

  return {
    forward: direction(0),
    backward: direction(1),
    output: { A: rows("output.weights", labels), b: [...weights.get("output.bias")!] },
    states: (vectors) => read(() => statesOf([vectors])),
    loss: (batch, classes) => read(() => tf.mean(crossEntropy(output(statesOf(batch)), classes.flat()))),
  };
}
