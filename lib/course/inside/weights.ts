/** From stored weights and tensors to the plain arrays that a notebook computes with. */
import { chunks } from "../../base/collections.ts";
import { type Tensor2D, tf } from "../../engine/tf.ts";
import { Parameters, type Weights } from "../../nn/parameters.ts";
import type { GateWeights, GruWeights } from "../toy_tagger.ts";

/** A linear layer, which maps `x` to `x · A + b`. */
export interface LinearWeights {
  /** A row for each input, and a column for each output. */
  A: number[][];
  /** A bias for each output. */
  b: number[];
}

export function rowsOf(weights: Weights, name: string, width: number): number[][] {
  return chunks([...weights.get(name)!], width);
}

/** The layer of this name. BERT calls its matrix `weight`. */
export function linearOf(weights: Weights, name: string, matrix: string = "weights"): LinearWeights {
  const b = [...weights.get(`${name}.bias`)!];
  return { A: rowsOf(weights, `${name}.${matrix}`, b.length), b };
}

/** The `index`th group of `size` outputs of a layer. */
export function partOf({ A, b }: LinearWeights, index: number, size: number): LinearWeights {
  const part = (row: number[]): number[] => row.slice(index * size, (index + 1) * size);
  return { A: A.map(part), b: part(b) };
}

export interface RecurrentPlace {
  name: string;
  hidden: number;
  /** 1 is the second direction of a layer that has two. */
  direction?: number;
}

/** The gates of one direction of a recurrent layer, under their names in PyTorch's order. */
export function gatesOf<Name extends string>(
  weights: Weights,
  { name, hidden, direction = 0 }: RecurrentPlace,
  names: readonly Name[],
): Record<Name, GateWeights> {
  const input = linearOf(weights, `${name}.input`), width = names.length * hidden;
  const state = {
    A: chunks(rowsOf(weights, `${name}.state.weights`, width), hidden)[direction]!,
    b: rowsOf(weights, `${name}.state.bias`, width)[direction]!,
  };
  return Object.fromEntries(names.map((gate, g) => {
    const { A: U, b: bU } = partOf(input, direction * names.length + g, hidden);
    const { A: W, b: bW } = partOf(state, g, hidden);
    return [gate, { U, W, bU, bW }];
  })) as Record<Name, GateWeights>;
}

export function gruOf(weights: Weights, place: RecurrentPlace): GruWeights {
  return gatesOf(weights, place, ["reset", "update", "candidate"]);
}

/** What a network of these weights computes. The network is built for the call and then freed, so nothing is owned. */
export async function computed(
  weights: Weights,
  compute: (parameters: Parameters) => Tensor2D[],
): Promise<number[][][]> {
  const parameters = new Parameters(weights), tensors: Tensor2D[] = [];
  try {
    tensors.push(...tf.tidy(() => compute(parameters)));
    return await Promise.all(tensors.map((tensor) => tensor.array()));
  } finally {
    tf.dispose(tensors);
    parameters.dispose();
  }
}
