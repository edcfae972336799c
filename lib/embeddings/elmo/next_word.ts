import { commonest, countOf, range, sum, Vocabulary } from "../../base/collections.ts";
import type { Random } from "../../base/random.ts";
import { affine } from "../../engine/kernels/affine.ts";
import { crossEntropy } from "../../engine/kernels/cross_entropy.ts";
import { type Scalar, type Tensor1D, type Tensor2D, tf } from "../../engine/tf.ts";
import { normal, Parameters } from "../../nn/parameters.ts";
import type { RowTable } from "../../nn/row_table.ts";
import type { Words } from "../embedding.ts";
import { BOUNDARY, type Reading } from "./reading.ts";

/** Class 0 stands for every word outside the vocabulary. */
const UNKNOWN = 0;

/** Scores the next word. Its bias is fixed at the words' frequencies, so an untrained model is the unigram one. */
export class NextWord {
  readonly parameters: Parameters;
  readonly #words: Vocabulary;
  /** The class of every token of the corpus, to draw from. */
  readonly #corpus: Int32Array;
  readonly #chances: Float32Array;
  readonly #vectors: RowTable;

  constructor(documents: readonly Words[], size: number, width: number, seed: number) {
    const tokens = documents.flatMap((document) => [...document, BOUNDARY]);
    const common = commonest(countOf(tokens), size).filter(([, count]) => count > 1);
    this.#words = new Vocabulary(common.map(([word]) => word));
    this.#corpus = Int32Array.from(tokens, (word) => this.classOf(word));
    const counts = [
      1 + tokens.length - sum(common.map(([, count]) => count)),
      ...common.map(([, count]) => count),
    ];
    this.#chances = Float32Array.from(counts, (count) => count / (tokens.length + 1));
    this.parameters = new Parameters(seed);
    this.#vectors = this.parameters.addTable("next", [counts.length, width], normal(0.02));
  }

  get size(): number {
    return this.#chances.length;
  }

  classOf(word: string): number {
    return (this.#words.idOf(word) ?? UNKNOWN - 1) + 1;
  }

  unigramLoss(word: string): number {
    return -Math.log(this.#chances[this.classOf(word)]!);
  }

  /** Each step's loss, by the softmax over the whole vocabulary. */
  losses({ layers, next }: Reading): Tensor1D {
    const logits = affine(
      layers[1],
      tf.transpose(this.#vectors.values),
      tf.tensor1d(this.#chances.map(Math.log)),
    );
    return crossEntropy(logits, next.map((word) => this.classOf(word)));
  }

  /**
   * Sampled softmax (Jean et al. 2015): the right word competes with the batch's other words and with `samples` drawn
   * from the corpus. Each logit is lowered by the log of its word's chance of being among them.
   */
  sampledLoss(states: Tensor2D, next: Words, samples: number, noise: Random): Scalar {
    const targets = next.map((word) => this.classOf(word));
    const drawn = range(samples).map(() => this.#corpus[Math.floor(noise() * this.#corpus.length)]!);
    const rivals = Int32Array.from(new Set([...targets, ...drawn]));
    // The two directions predict the same words, so those count once.
    const draws = targets.length / 2 + samples, places = new Map(Array.from(rivals, (id, i) => [id, i]));
    const bias = Float32Array.from(rivals, (id) => {
      const chance = this.#chances[id]!;
      return Math.log(chance / -Math.expm1(draws * Math.log1p(-chance)));
    });
    const logits = affine(states, tf.transpose(this.#vectors.take(rivals)), tf.tensor1d(bias));
    return tf.mean(crossEntropy(logits, targets.map((id) => places.get(id)!)));
  }
}
