/** A trained ELMo's weights as plain arrays, beside what the library computes from them. */
import { chunks, range } from "../../base/collections.ts";
import { LexnormError } from "../../base/errors.ts";
import type { ContextualState } from "../../embeddings/contextual.ts";
import {
  filterMask,
  GATE_SHIFT,
  HIGHWAYS,
  paddedSymbolsOf,
  SYMBOL_WIDTH,
} from "../../embeddings/elmo/character_encoder.ts";
import { LanguageModel } from "../../embeddings/elmo/language_model.ts";
import type { PretrainedElmo } from "../../embeddings/elmo/pretrain.ts";
import type { Model } from "../../models/model.ts";
import { WordTagger } from "../../systems/word_gru/tagger.ts";
import type { GateWeights } from "../toy_tagger.ts";
import { computed, gatesOf, linearOf, type LinearWeights, rowsOf } from "./weights.ts";

/** One direction of an LSTM layer. */
export type LstmWeights = Record<"input" | "forget" | "candidate" | "output", GateWeights>;

/** One filter of a character convolution. */
export interface CharacterFilter {
  /** A vector for each of five neighbouring symbols. A narrower filter's last ones are zeros. */
  pattern: number[][];
  /** Added to its response at every place. */
  bias: number;
}

/** What {@link insideElmo} shows. Its functions are the library's, and take text as the network reads it. */
export interface ElmoInside {
  /** The vectors of a word's start, of each of its bytes, of its end, and of the padding after it. */
  symbolsOf(word: string): number[][];
  /** Those of layer 0. */
  filters: CharacterFilter[];
  /** The two layers that follow the pooling. Each gate's bias includes the shift that starts it shut. */
  highways: Record<"transform" | "gate", LinearWeights>[];
  /** The last step of layer 0. */
  projection: LinearWeights;
  /** The forward LSTM of layer 1. It reads the empty word before a sentence's first. */
  lstm: LstmWeights;
  /** Each token's vector in each of the three layers, forward half first: [layer][token][number]. */
  layers(tokens: readonly string[]): Promise<number[][][]>;
  /** For each layer, the mean and the deviation of each of its numbers in the training text. */
  spreads: Record<"mean" | "deviation", number[]>[];
  /** What the tagger learned: the softmax of `logits` is each layer's share. */
  mix: { logits: number[]; scale: number };
}

/**
 * Opens up the ELMo under a tagger.
 *
 * ```ts ignore
 * const inside = await insideElmo(await trainWordGru("sample", { embedding: "elmo" }));
 * console.log(inside.mix);
 * ```
 */
export async function insideElmo(model: Model): Promise<ElmoInside> {
  const { normaliser, info: { config } } = model;
  if (
    !(normaliser instanceof WordTagger) || config.embedding !== "elmo" ||
    config.settings["embedding.layer"] !== "mix"
  ) {
    throw new LexnormError(
      'insideElmo needs a tagger over the mix of ELMo\'s layers, as from trainWordGru(dataset, { embedding: "elmo" }).',
    );
  }
  const state = await normaliser.embedding.state() as Required<ContextualState<PretrainedElmo>>;
  const { weights, shape } = state.reader, symbols = rowsOf(weights, "symbols", SYMBOL_WIDTH);
  const { A, b } = linearOf(weights, "filters"), mask = chunks([...filterMask(b.length)], b.length);
  return {
    symbolsOf: (word) => paddedSymbolsOf(word).map((symbol) => symbols[symbol]!),
    filters: b.map((bias, f) => ({
      pattern: chunks(A.map((row, i) => row[f]! * mask[i]![f]!), SYMBOL_WIDTH),
      bias,
    })),
    highways: range(HIGHWAYS).map((i) => {
      const gate = linearOf(weights, `highway.${i}.gate`);
      return {
        transform: linearOf(weights, `highway.${i}.transform`),
        gate: { ...gate, b: gate.b.map((bias) => bias - GATE_SHIFT) },
      };
    }),
    projection: linearOf(weights, "projection"),
    lstm: gatesOf(weights, { name: "forward.0.0", hidden: shape.width }, [
      "input",
      "forget",
      "candidate",
      "output",
    ]),
    layers: (tokens) =>
      tokens.length === 0
        ? Promise.resolve([[], [], []])
        : computed(weights, (parameters) => new LanguageModel(parameters, shape).layers([tokens])),
    spreads: state.spreads.map(({ mean, deviation }) => ({ mean: [...mean], deviation: [...deviation] })),
    mix: { logits: [...state.weights.get("mix.logits")!], scale: state.weights.get("mix.scale")![0]! },
  };
}
