import { randomNormal } from "d3-random";
import { LexnormError } from "../base/errors.ts";
import { type Random, randomStream } from "../base/random.ts";
import { type Tensor, type Tensor2D, tf, type Variable } from "../engine/tf.ts";
import { RowTable } from "./row_table.ts";

/** The values of a network's parameters, by name. */
export type Weights = Map<string, Float32Array>;

/** Gives the first values of a parameter of this many numbers. */
export type Initialiser = (size: number, random: Random) => Float32Array;

/** Draws each number from `draw`. */
export function filled(size: number, draw: () => number): Float32Array {
  const values = new Float32Array(size);
  for (let i = 0; i < size; i++) values[i] = draw();
  return values;
}

export const constant = (value: number): Initialiser => (size) => new Float32Array(size).fill(value);
export const uniform = (bound: number): Initialiser => (size, random) =>
  filled(size, () => (2 * random() - 1) * bound);
export const normal = (deviation: number): Initialiser => (size, random) =>
  filled(size, randomNormal.source(random)(0, deviation));

/** The most numbers in one parameter: a gigabyte of them. */
const MAX_PARAMETER_SIZE = 250_000_000;

/**
 * The trainable numbers of a network. Layers ask it for theirs by name, so the same code builds a new network from a
 * seed and a stored one from its weights.
 */
export class Parameters {
  /** The parameters by name. */
  readonly variables = new Map<string, Variable>();
  /** The parameters of which a step reads only a few rows. */
  readonly tables = new Map<string, RowTable>();

  /** From a seed for a new network, or from the weights of a trained one. */
  constructor(private source: number | Weights = 0) {}

  /** One view of several networks' parameters, each under a prefix. They stay their owners' to dispose of. */
  static joined(groups: readonly Parameters[]): Parameters {
    const all = new Parameters();
    groups.forEach(({ variables, tables }, i) => {
      for (const [name, variable] of variables) all.variables.set(`${i}.${name}`, variable);
      for (const [name, table] of tables) all.tables.set(`${i}.${name}`, table);
    });
    return all;
  }

  /** Adds a parameter. Its first values depend on the seed and its name alone. */
  add<T extends Tensor = Tensor2D>(name: string, shape: number[], initialise: Initialiser): T {
    if (this.variables.has(name)) throw new Error(`There is already a parameter named ${name}.`);
    const size = shape.reduce((product, length) => product * length, 1);
    if (size > MAX_PARAMETER_SIZE) {
      throw new LexnormError(
        `The ${name} would hold ${shape.join(" x ")} numbers; the limit is 250 million.`,
      );
    }
    const values = typeof this.source === "number"
      ? initialise(size, randomStream(this.source, "parameter", name))
      : this.source.get(name);
    if (values?.length !== size) {
      throw new LexnormError(`The stored weights have no ${name} of the right size.`);
    }
    // A copy, since a backend may keep the array and update it in place.
    const variable = tf.tidy(() => tf.variable(tf.tensor(values.slice(), shape)));
    this.variables.set(name, variable);
    return variable as Tensor as T;
  }

  /** Adds a large table of vectors, such as one for each word, whose gradient is kept to the rows that were read. */
  addTable(name: string, shape: [rows: number, width: number], initialise: Initialiser): RowTable {
    const table = new RowTable(this.add(name, shape, initialise));
    this.tables.set(name, table);
    return table;
  }

  /** How many numbers there are. */
  get size(): number {
    return [...this.variables.values()].reduce((total, { size }) => total + size, 0);
  }

  /** A copy of the numbers, to save. */
  async weights(): Promise<Weights> {
    const read = async (
      [name, variable]: [string, Variable],
    ): Promise<[string, Float32Array]> => [name, (await variable.data<"float32">()).slice()];
    return new Map(await Promise.all([...this.variables].map(read)));
  }

  /** Overwrites every parameter with stored values. */
  load(weights: Weights): void {
    for (const [name, variable] of this.variables) {
      tf.tidy(() => variable.assign(tf.tensor(weights.get(name)!.slice(), variable.shape)));
    }
  }

  /** Frees the tensors. */
  dispose(): void {
    for (const owned of [...this.variables.values(), ...this.tables.values()]) owned.dispose();
    this.variables.clear();
    this.tables.clear();
  }
}
