/** What all embeddings with one vector for each word have in common: a table that may be learned or frozen. */
import { Vocabulary } from "../base/collections.ts";
import { flag, type Setting, type Settings } from "../base/settings.ts";
import { inputForm } from "../data/convention.ts";
import type { Job } from "../data/job.ts";
import { type Tensor2D, tf } from "../engine/tf.ts";
import { Parameters, type Weights } from "../nn/parameters.ts";
import type { RowTable } from "../nn/row_table.ts";
import { denseRows, type Rows, sharedRows } from "../nn/rows.ts";
import type { Embedding, EmbeddingKind, Words } from "./embedding.ts";

/** Gives any word a vector, with no tensors. */
export interface WordVectors<State = unknown> {
  /** How many numbers a vector has. */
  readonly width: number;
  /** The vector of any word, seen or not. */
  vectorOf(word: string): Float32Array;
  /** What to save, as plain data. */
  state(): State;
  /** Small named JSON values for a run's record. */
  readonly artefacts?: Embedding["artefacts"];
}

interface StaticState<State> {
  vectors: State;
  /** The training words, if their vectors are learned, in the order of the table's rows. */
  learned: string[];
  weights: Weights;
}

/** Making a vector may be slow, so this many numbers' worth are remembered. */
const MAX_REMEMBERED = 20_000_000;

class StaticEmbedding<State> implements Embedding<StaticState<State>> {
  readonly width: number;
  readonly parameters: Parameters;
  readonly artefacts: Embedding["artefacts"];
  readonly #table?: RowTable;
  readonly #remembered = new Map<string, Float32Array>();

  constructor(
    private readonly vectors: WordVectors<State>,
    private readonly learned: Vocabulary,
    weights?: Weights,
  ) {
    ({ width: this.width, artefacts: this.artefacts } = vectors);
    this.parameters = new Parameters(weights);
    if (learned.size === 0) return;
    const first = (): Float32Array => this.#stack(learned.items, (word) => vectors.vectorOf(word));
    this.#table = this.parameters.addTable("vectors", [learned.size, this.width], first);
  }

  embed(documents: readonly Words[]): Rows {
    const words = documents.flat(), all = [...new Set(words)];
    const known = all.filter((word) => this.learned.idOf(word) !== undefined);
    const fixed = all.filter((word) => this.learned.idOf(word) === undefined);
    const parts: Tensor2D[] = [];
    if (known.length > 0) {
      parts.push(this.#table!.take(Int32Array.from(known, (word) => this.learned.idOf(word)!)));
    }
    if (fixed.length > 0 || parts.length === 0) {
      parts.push(
        tf.tensor2d(this.#stack(fixed, (word) => this.#fixedVector(word)), [fixed.length, this.width]),
      );
    }
    const order = new Vocabulary([...known, ...fixed]);
    return sharedRows(
      denseRows(parts.length > 1 ? tf.concat(parts) : parts[0]!),
      words.map((word) => order.add(word)),
    );
  }

  async state(): Promise<StaticState<State>> {
    return {
      vectors: this.vectors.state(),
      learned: this.learned.items,
      weights: await this.parameters.weights(),
    };
  }

  dispose(): void {
    this.parameters.dispose();
  }

  #fixedVector(word: string): Float32Array {
    if (this.#remembered.size * this.width > MAX_REMEMBERED) this.#remembered.clear();
    return this.#remembered.getOrInsertComputed(word, () => this.vectors.vectorOf(word));
  }

  #stack(words: readonly string[], vectorOf: (word: string) => Float32Array): Float32Array {
    const values = new Float32Array(words.length * this.width);
    words.forEach((word, i) => values.set(vectorOf(word), i * this.width));
    return values;
  }
}

/** The setting that every static embedding has. */
export function frozenSetting(frozen: boolean): Setting<boolean> {
  return flag("keep the word vectors as they start, rather than learn them", frozen);
}

/** A way to make word vectors. */
export interface WordVectorsKind<S extends Settings, State>
  extends Omit<EmbeddingKind<S>, "build" | "restore"> {
  build(job: Job<S>): Promise<WordVectors<State>>;
  restore(state: State): Promise<WordVectors<State>>;
}

/** Makes an embedding of word vectors. Unless it is frozen, the tagger goes on to learn those of its training words. */
export function staticEmbedding<S extends Settings & { frozen: boolean }, State>(
  kind: WordVectorsKind<S, State>,
): EmbeddingKind<S, StaticState<State>> {
  return {
    ...kind,
    async build(job) {
      const tokens = job.settings.frozen ? [] : job.documents.flatMap((document) => document.tokens);
      const learned = new Vocabulary(tokens.map((token) => inputForm(token, job.convention)));
      return new StaticEmbedding(await kind.build(job), learned);
    },
    async restore({ vectors, learned, weights }) {
      return new StaticEmbedding(await kind.restore(vectors), new Vocabulary(learned), weights);
    },
  };
}
