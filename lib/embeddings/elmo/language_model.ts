/** ELMo's two language models. They share the character encoder and nothing else, so neither sees what it predicts. */
import { range, Vocabulary } from "../../base/collections.ts";
import type { Random } from "../../base/random.ts";
import { dropout } from "../../engine/kernels/dropout.ts";
import { takeRows } from "../../engine/kernels/take_rows.ts";
import { type Tensor2D, tf } from "../../engine/tf.ts";
import { type Recurrent, recurrent } from "../../nn/layers.ts";
import type { Parameters } from "../../nn/parameters.ts";
import { denseRows, sharedRows } from "../../nn/rows.ts";
import type { Words } from "../embedding.ts";
import { characterEncoder } from "./character_encoder.ts";

/** Stands before a document and after it. No token is empty. */
export const BOUNDARY = "";

export type LanguageModelShape = {
  /** Of a word's vector and of each LSTM. */
  readonly width: number;
  readonly filters: number;
};

/** What one direction made of a batch: a row for each step, the boundary's first, in the order of its reading. */
export interface Reading {
  layers: [first: Tensor2D, second: Tensor2D];
  /** The word that each step is to predict. */
  next: string[];
}

export class LanguageModel {
  /** Layer 0. */
  readonly spell: (words: Words) => Tensor2D;
  readonly #stacks: Recurrent[][];

  constructor(readonly parameters: Parameters, readonly shape: LanguageModelShape) {
    const layer = { inputs: shape.width, hidden: shape.width, cell: "lstm", directions: 1 } as const;
    this.spell = characterEncoder(parameters, shape);
    this.#stacks = ["forward", "backward"].map((direction) =>
      range(2).map((i) => recurrent(parameters, `${direction}.${i}`, layer))
    );
  }

  /** Reads the documents forwards, and backwards. */
  read(documents: readonly Words[], rate = 0, noise?: Random): Reading[] {
    const words = new Vocabulary([BOUNDARY, ...documents.flat()]), spelt = denseRows(this.spell(words.items));
    const lengths = documents.map(({ length }) => length + 1);
    return this.#stacks.map(([lower, upper], backwards) => {
      const ordered = backwards ? documents.map((document) => document.toReversed()) : documents;
      const ids = ordered.flatMap((document) => [0, ...document.map((word) => words.add(word))]);
      const first = lower!(sharedRows(spelt, ids), lengths);
      const second = tf.add<Tensor2D>(first, upper!(dropout(first, rate, noise), lengths));
      return { layers: [first, second], next: ordered.flatMap((document) => [...document, BOUNDARY]) };
    });
  }

  /** Layers 0, 1 and 2, each [tokens, 2 · width]: the forward state beside the backward one. Layer 0 is there twice. */
  layers(documents: readonly Words[]): Tensor2D[] {
    const forwardRows: number[] = [], backwardRows: number[] = [];
    let boundary = 0;
    for (const { length } of documents) {
      for (let i = 0; i < length; i++) {
        forwardRows.push(boundary + 1 + i);
        backwardRows.push(boundary + length - i);
      }
      boundary += length + 1;
    }
    const [forward, backward] = this.read(documents),
      tokens = documents.flat(),
      words = new Vocabulary(tokens);
    const spelt = takeRows(this.spell(words.items), tokens.map((word) => words.add(word)));
    return [
      tf.concat([spelt, spelt], 1),
      ...range(2).map((i) =>
        tf.concat(
          [takeRows(forward!.layers[i]!, forwardRows), takeRows(backward!.layers[i]!, backwardRows)],
          1,
        )
      ),
    ];
  }
}
