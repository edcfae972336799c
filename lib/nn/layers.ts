/** Layers are functions, made by asking a network's parameters for their weights. They start as PyTorch's do. */
import { range } from "../base/collections.ts";
import type { Random } from "../base/random.ts";
import { type CellName, CELLS } from "../engine/kernels/cells.ts";
import { dropout } from "../engine/kernels/dropout.ts";
import { scan } from "../engine/kernels/scan.ts";
import type { Tensor1D, Tensor2D, Tensor3D } from "../engine/tf.ts";
import { type Initialiser, type Parameters, uniform } from "./parameters.ts";
import { denseRows, type Rows } from "./rows.ts";

/** Takes [rows, inputs] to [rows, outputs]. */
export type Linear = (x: Rows | Tensor2D) => Tensor2D;

/** `x · weights + bias`. */
export function linear(
  parameters: Parameters,
  name: string,
  [inputs, outputs]: [inputs: number, outputs: number],
  initialise: Initialiser = uniform(inputs ** -0.5),
): Linear {
  const weights = parameters.add(`${name}.weights`, [inputs, outputs], initialise);
  const bias = parameters.add<Tensor1D>(`${name}.bias`, [outputs], initialise);
  return (x) => ("project" in x ? x : denseRows(x)).project(weights, bias);
}

/** The size and kind of a stack of recurrent layers. */
export interface RecurrentShape {
  /** How many numbers it reads for each token. */
  inputs: number;
  /** Units in each direction. */
  hidden: number;
  /** How many are stacked. */
  layers?: number;
  /** Between layers only. */
  dropout?: number;
  /** The GRU by default. */
  cell?: CellName;
  /** With 1 it reads only left to right; 2 by default. */
  directions?: 1 | 2;
}

/**
 * Maps the rows of all the tokens of a batch, document after document, to their states: [tokens, directions · hidden],
 * forward half first. `noise` switches dropout on.
 */
export type Recurrent = (x: Rows | Tensor2D, lengths: readonly number[], noise?: Random) => Tensor2D;

/** One recurrent layer: [tokens, inputs] to [tokens, directions · hidden]. */
export function recurrentLayer(
  parameters: Parameters,
  name: string,
  { inputs, hidden, cell = "gru", directions = 2 }: Omit<RecurrentShape, "layers" | "dropout">,
): (x: Rows | Tensor2D, lengths: readonly number[]) => Tensor2D {
  const width = CELLS[cell].gates * hidden, initialise = uniform(hidden ** -0.5);
  // What the gates take from the inputs is found for all tokens at once. Only the rest must go step by step.
  const fromInputs = linear(parameters, `${name}.input`, [inputs, directions * width], initialise);
  const weights = parameters.add<Tensor3D>(`${name}.state.weights`, [directions, hidden, width], initialise);
  const bias = parameters.add(`${name}.state.bias`, [directions, width], initialise);
  return (x, lengths) => scan(fromInputs(x), lengths, { cell, weights, bias });
}

/** Stacked recurrent layers over packed batches; by default, one bidirectional GRU. */
export function recurrent(parameters: Parameters, name: string, shape: RecurrentShape): Recurrent {
  const { inputs, hidden, layers = 1, dropout: rate = 0, directions = 2 } = shape;
  const [first, ...later] = range(layers).map((i) =>
    recurrentLayer(parameters, `${name}.${i}`, { ...shape, inputs: i === 0 ? inputs : directions * hidden })
  );
  return (x, lengths, noise) =>
    later.reduce((states, layer) => layer(dropout(states, rate, noise), lengths), first!(x, lengths));
}
