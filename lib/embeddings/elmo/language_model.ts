/**
 * ELMo (Peters et al. 2018) on one page: spell each word, read the text forwards and backwards, learn by predicting the
 * next word, and keep the states as each token's vectors. The two directions share the spelling and the softmax, and
 * never see each other's states, so neither sees what it predicts. pretrain.ts runs the training.
 *
 * Shapes: a batch has N tokens, of V distinct words, and takes S steps: one for each token, and one for the boundary
 * before each document. W is the width. Documents lie one after another, with no padding.
 */
import { range, Vocabulary } from "../../base/collections.ts";
import type { Random } from "../../base/random.ts";
import { dropout } from "../../engine/kernels/dropout.ts";
import { takeRows } from "../../engine/kernels/take_rows.ts";
import { type Scalar, type Tensor2D, tf } from "../../engine/tf.ts";
import { type Recurrent, recurrent } from "../../nn/layers.ts";
import type { Parameters } from "../../nn/parameters.ts";
import { denseRows, sharedRows } from "../../nn/rows.ts";
import type { Words } from "../embedding.ts";
import { characterEncoder } from "./character_encoder.ts";
import type { NextWord } from "./next_word.ts";
import { BOUNDARY, type Reading, rowsOfTokens } from "./reading.ts";

export type LanguageModelShape = {
  /** Of a word's vector and of each LSTM. */
  readonly width: number;
  /** How many convolution filters read the characters. */
  readonly filters: number;
};

export class LanguageModel {
  /** 1. Spell: x = project(highways(max over places of convolutions of the characters)). V words to [V, W]. */
  readonly spell: (words: Words) => Tensor2D;
  /** For each direction, its two LSTMs. */
  readonly #lstms: Recurrent[][];

  constructor(readonly parameters: Parameters, readonly shape: LanguageModelShape) {
    const lstm = { inputs: shape.width, hidden: shape.width, cell: "lstm", directions: 1 } as const;
    this.spell = characterEncoder(parameters, shape);
    this.#lstms = ["forward", "backward"].map((direction) =>
      range(2).map((i) => recurrent(parameters, `${direction}.${i}`, lstm))
    );
  }

  /** 2. Read, forwards and then backwards. `noise` switches dropout on, at this `rate`. */
  read(documents: readonly Words[], rate = 0, noise?: Random): Reading[] {
    const words = new Vocabulary([BOUNDARY, ...documents.flat()]);
    const spelt = denseRows(this.spell(words.items)); // each word once: [V, W]
    const lengths = documents.map(({ length }) => length + 1);
    return this.#lstms.map(([lower, upper], backwards) => {
      const ordered = backwards ? documents.map((document) => document.toReversed()) : documents;
      const inputs = ordered.flatMap((document) => [BOUNDARY, ...document]); // [S]
      const next = ordered.flatMap((document) => [...document, BOUNDARY]); // the same, one step on: [S]
      const x = sharedRows(spelt, inputs.map((word) => words.add(word))); // [S, W]
      const h1 = lower!(x, lengths); // h¹ = LSTM(x): [S, W]
      const h2 = tf.add<Tensor2D>(h1, upper!(dropout(h1, rate, noise), lengths)); // h² = h¹ + LSTM(h¹): [S, W]
      return { layers: [h1, h2], next };
    });
  }

  /**
   * 3. Learn: lower the mean of -log p(tₖ | t₁ … tₖ₋₁) and -log p(tₖ | tₖ₊₁ … t_N), where p = softmax(h² · U + b).
   * That softmax is over a sample of the vocabulary (next_word.ts), and is thrown away after pre-training.
   */
  loss(
    batch: readonly Words[],
    softmax: NextWord,
    settings: { dropout: number; samples: number },
    noise: Random,
  ): Scalar {
    const readings = this.read(batch, settings.dropout, noise);
    const states = tf.concat(readings.map(({ layers }) => layers[1])); // h² of both directions: [2S, W]
    const next = readings.flatMap((reading) => reading.next); // [2S]
    return softmax.sampledLoss(dropout(states, settings.dropout, noise), next, settings.samples, noise);
  }

  /**
   * 4. Embed. Each token gets three layers, h⁰ = [x; x] and hʲ = [forward hʲ; backward hʲ], each [N, 2W]. The tagger
   * then learns their mix, the paper's equation 1: ELMo = γ · Σⱼ softmax(s)ⱼ · hʲ (in ../contextual.ts).
   */
  layers(documents: readonly Words[]): Tensor2D[] {
    const readings = this.read(documents), rows = rowsOfTokens(documents);
    const tokens = documents.flat(), words = new Vocabulary(tokens);
    const x = takeRows(this.spell(words.items), tokens.map((word) => words.add(word))); // [N, W]
    const bothWays = (j: number): Tensor2D =>
      tf.concat(readings.map(({ layers }, direction) => takeRows(layers[j - 1]!, rows[direction]!)), 1);
    return [tf.concat([x, x], 1), bothWays(1), bothWays(2)];
  }
}
