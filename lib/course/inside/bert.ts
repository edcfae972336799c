/** A trained BERT's weights as plain arrays, beside what the library computes from them. */
import { range } from "../../base/collections.ts";
import { LexnormError, quote } from "../../base/errors.ts";
import type { Random } from "../../base/random.ts";
import type { BertState } from "../../embeddings/bert/reader.ts";
import { attentionOver, pieceGuesser, pieceScorer, Transformer } from "../../embeddings/bert/transformer.ts";
import type { ContextualState } from "../../embeddings/contextual.ts";
import { affine } from "../../engine/kernels/affine.ts";
import { type Tensor2D, tf } from "../../engine/tf.ts";
import type { Model } from "../../models/model.ts";
import { WordTagger } from "../../systems/word_gru/tagger.ts";
import { computed, linearOf, type LinearWeights, partOf, rowsOf } from "./weights.ts";

/** One head of attention: the three layers that it applies to each piece's vector. */
export type HeadWeights = Record<"query" | "key" | "value", LinearWeights>;

/** What the library makes of a sequence of pieces. Each member has a row for each piece. */
export interface BertReading {
  /** What the first layer reads: the vectors of the piece and of its place, added and normalised. */
  inputs: number[][];
  /** What the first layer's heads give, side by side. */
  attended: number[][];
  /** The last layer's guess at the vector of the piece that belongs here. */
  guesses: number[][];
  /** The chance that each piece of the vocabulary belongs here. */
  chances: number[][];
}

/** What {@link insideBert} shows. Its functions are the library's. */
export interface BertInside {
  /** Every piece that it knows. */
  vocabulary: string[];
  /** A token's pieces. */
  piecesOf(token: string): string[];
  /** Those of the first layer. */
  heads: HeadWeights[];
  /** Each piece's vector and its bias as an answer, in the order of the vocabulary. */
  answers: { vector: number[]; bias: number }[];
  /** Pieces between `[CLS]` and `[SEP]` as pre-training would show them, and the places that it would ask about. */
  mask(pieces: readonly string[], random: Random): { shown: string[]; asked: number[] };
  /** Runs the whole network. */
  read(pieces: readonly string[]): Promise<BertReading>;
}

const PARTS = ["query", "key", "value"] as const;

/**
 * Opens up the BERT under a tagger. It must be one that the model carries, as the tiny one of the `quick` preset is.
 *
 * ```ts ignore
 * const inside = await insideBert(await trainSystem("bert-ff", "sample", { preset: "quick" }));
 * console.log(inside.piecesOf("sholder"));
 * ```
 */
export async function insideBert(model: Model): Promise<BertInside> {
  const { normaliser, info: { config } } = model;
  const bert = normaliser instanceof WordTagger && config.embedding === "bert" &&
    (await normaliser.embedding.state() as ContextualState<BertState>).reader.model;
  if (!bert || !("weights" in bert) || !bert.weights.has("cls.predictions.bias")) {
    throw new LexnormError(
      'insideBert needs a tagger over a BERT that was pre-trained here, as from trainSystem("bert-ff", dataset, { preset: "quick" }).',
    );
  }
  // These two load the tokeniser's package.
  const { masked } = await import("../../embeddings/bert/pretrain.ts");
  const { WordPieces } = await import("../../embeddings/bert/word_pieces.ts");
  const { weights, shape, vocabulary: { pieces: vocabulary } } = bert;
  const wordPieces = new WordPieces(bert.vocabulary), named = (id: number): string => vocabulary[id]!;
  const layers = PARTS.map((part) => linearOf(weights, `encoder.layer.0.attention.self.${part}`, "weight"));
  const vectors = rowsOf(weights, "embeddings.word_embeddings.weight", shape.width);

  function idsOf(pieces: readonly string[]): number[] {
    if (pieces.length === 0 || pieces.length > shape.positions) {
      throw new LexnormError(`This BERT reads 1 to ${shape.positions} pieces at once, not ${pieces.length}.`);
    }
    return pieces.map((piece) => {
      if (vocabulary.includes(piece)) return vocabulary.indexOf(piece);
      throw new LexnormError(`${quote(piece)} is not one of this BERT's pieces. Cut it up with piecesOf.`);
    });
  }
  async function read(pieces: readonly string[]): Promise<BertReading> {
    const ids = idsOf(pieces);
    const [inputs, attended] = await computed(weights, (parameters) => {
      const x = new Transformer(parameters, { ...shape, layers: 0 }).states([ids]);
      const [query, key, value] = layers.map(({ A, b }) => affine(x, tf.tensor2d(A), tf.tensor1d(b)));
      return [x, attentionOver([ids.length], shape)(query!, key!, value!, (shares) => shares)];
    });
    const ending = async (last: typeof pieceScorer): Promise<number[][]> =>
      (await computed(weights, (parameters) => {
        const transformer = new Transformer(parameters, shape);
        return [last(transformer)(transformer.states([ids]))];
      }))[0]!;
    const chances = await ending((transformer) => (states): Tensor2D =>
      tf.softmax(pieceScorer(transformer)(states))
    );
    return { inputs: inputs!, attended: attended!, guesses: await ending(pieceGuesser), chances };
  }
  return {
    vocabulary,
    piecesOf: (token) => wordPieces.of(token).map(named),
    heads: range(shape.heads).map((head) =>
      Object.fromEntries(
        PARTS.map((part, i) => [part, partOf(layers[i]!, head, shape.width / shape.heads)]),
      ) as HeadWeights
    ),
    answers: vocabulary.map((_, id) => ({
      vector: vectors[id]!,
      bias: weights.get("cls.predictions.bias")![id]!,
    })),
    mask(pieces, random) {
      const choices = { mask: wordPieces.special.mask, pieces: vocabulary.length };
      const { sequences, rows } = masked([idsOf(pieces)], choices, random);
      return { shown: sequences[0]!.map(named), asked: rows };
    },
    read,
  };
}
