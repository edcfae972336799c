/** What the contextual embeddings have in common: a frozen language model, and a learned mix of its layers. */
import { range, sum } from "../base/collections.ts";
import type { Monitor } from "../base/monitor.ts";
import { inputForm } from "../data/convention.ts";
import type { Job } from "../data/job.ts";
import { type Scalar, type Tensor1D, type Tensor2D, tf } from "../engine/tf.ts";
import { groupsUpTo } from "../nn/classify.ts";
import { constant, Parameters, type Weights } from "../nn/parameters.ts";
import { denseRows, type Rows } from "../nn/rows.ts";
import type { Embedding, Words } from "./embedding.ts";

/** The vectors are standardised by their spread over this many training tokens. */
const TOKENS_MEASURED = 5000;

/** A document's vectors: for each layer, its tokens' rows one after another. */
export type Layers = Float32Array[];

/** A language model that has finished learning. */
export interface Reader<State> {
  readonly width: number;
  /** How many layers `read` gives. */
  readonly depth: number;
  readonly artefacts: Embedding["artefacts"];
  /** The arrays are the caller's to change. */
  read(documents: readonly Words[], monitor: Monitor): Promise<Layers[]>;
  state(): State;
  dispose(): void;
}

interface Spread {
  mean: Float32Array;
  deviation: Float32Array;
}

export interface ContextualState<State> {
  reader: State;
  /** One for each layer. */
  spreads: Spread[];
  weights?: Weights;
}

function joined(parts: readonly Float32Array[]): Float32Array {
  const values = new Float32Array(sum(parts.map(({ length }) => length)));
  parts.reduce((at, part) => (values.set(part, at), at + part.length), 0);
  return values;
}

function spreadOf(rows: Float32Array, width: number): Spread {
  const count = rows.length / width, mean = new Float32Array(width), variance = new Float32Array(width);
  rows.forEach((value, i) => mean[i % width]! += value / count);
  rows.forEach((value, i) => variance[i % width]! += (value - mean[i % width]!) ** 2 / count);
  // The floor keeps a number that hardly varied in these tokens from being huge in others.
  const floor = sum(variance) / width / 100 || 1;
  return { mean, deviation: variance.map((value) => Math.sqrt(Math.max(value, floor))) };
}

function standardise(rows: Float32Array, { mean, deviation }: Spread): void {
  for (let at = 0; at < rows.length; at += mean.length) {
    for (let j = 0; j < mean.length; j++) rows[at + j] = (rows[at + j]! - mean[j]!) / deviation[j]!;
  }
}

export class ContextualEmbedding<State> implements Embedding<ContextualState<State>> {
  readonly width: number;
  readonly parameters: Parameters;
  readonly artefacts: Embedding["artefacts"];
  readonly #mix?: { logits: Tensor1D; scale: Scalar };
  readonly #prepared = new WeakMap<Words, Layers>();
  readonly #spreads: Spread[];

  constructor(
    private readonly reader: Reader<State>,
    { spreads, weights }: Omit<ContextualState<State>, "reader">,
  ) {
    ({ width: this.width, artefacts: this.artefacts } = reader);
    this.#spreads = spreads;
    this.parameters = new Parameters(weights);
    if (reader.depth === 1) return;
    this.#mix = {
      logits: this.parameters.add("mix.logits", [reader.depth], constant(0)),
      scale: this.parameters.add("mix.scale", [], constant(1)),
    };
  }

  /** Takes over the reader, and gives each of its numbers mean 0 and deviation 1 on the job's documents. */
  static async of<State>(reader: Reader<State>, job: Job): Promise<ContextualEmbedding<State>> {
    try {
      const [measured] = groupsUpTo(job.documents, TOKENS_MEASURED, ({ tokens }) => tokens.length);
      const words = measured!.map(({ tokens }) => tokens.map((token) => inputForm(token, job.convention)));
      const read = await reader.read(words, job.monitor);
      const spreads = range(reader.depth).map((i) =>
        spreadOf(joined(read.map((layers) => layers[i]!)), reader.width)
      );
      return new ContextualEmbedding(reader, { spreads });
    } catch (error) {
      reader.dispose();
      throw error;
    }
  }

  async prepare(documents: readonly Words[], monitor: Monitor): Promise<void> {
    const unread = documents.filter((document) => !this.#prepared.has(document));
    (await this.reader.read(unread, monitor)).forEach((layers, d) => {
      layers.forEach((rows, i) => standardise(rows, this.#spreads[i]!));
      this.#prepared.set(unread[d]!, layers);
    });
  }

  /** With several layers, equation 1 of Peters et al. (2018): a scale times their softmax-weighted sum. */
  embed(documents: readonly Words[]): Rows {
    const prepared = documents.map((document) => this.#prepared.get(document));
    if (prepared.includes(undefined)) throw new Error("Call `prepare` with these documents before `embed`.");
    const layers = range(this.reader.depth).map((i) => {
      const values = joined(prepared.map((each) => each![i]!));
      return tf.tensor2d(values, [values.length / this.width, this.width]);
    });
    if (!this.#mix) return denseRows(layers[0]!);
    const shares = tf.unstack(tf.mul(tf.softmax(this.#mix.logits), this.#mix.scale));
    return denseRows(tf.addN(layers.map((layer, i) => tf.mul<Tensor2D>(layer, shares[i]!))));
  }

  async state(): Promise<ContextualState<State>> {
    return { reader: this.reader.state(), spreads: this.#spreads, weights: await this.parameters.weights() };
  }

  dispose(): void {
    this.parameters.dispose();
    this.reader.dispose();
  }
}
