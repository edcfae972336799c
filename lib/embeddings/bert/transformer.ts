/** BERT's encoder (Devlin et al. 2018). Parameters are named as in `transformers`; a product's are [inputs, outputs]. */
import { range } from "../../base/collections.ts";
import type { Random } from "../../base/random.ts";
import { affine } from "../../engine/kernels/affine.ts";
import { dropout } from "../../engine/kernels/dropout.ts";
import { takeRows } from "../../engine/kernels/take_rows.ts";
import { type Tensor1D, type Tensor2D, type Tensor3D, tf } from "../../engine/tf.ts";
import { constant, normal, type Parameters } from "../../nn/parameters.ts";

export interface BertShape {
  pieces: number;
  positions: number;
  width: number;
  layers: number;
  heads: number;
  /** The width of the feed-forward part. */
  inner: number;
  epsilon: number;
}

type Layer = (x: Tensor2D) => Tensor2D;
/** Zeroes some numbers in training, and does nothing otherwise. */
type Drop = <T extends Tensor2D | Tensor3D>(x: T) => T;

const DROPOUT = 0.1;
const INITIAL = normal(0.02);

function dense(parameters: Parameters, name: string, shape: [inputs: number, outputs: number]): Layer {
  const weights = parameters.add(`${name}.weight`, shape, INITIAL);
  const bias = parameters.add<Tensor1D>(`${name}.bias`, [shape[1]], constant(0));
  return (x) => affine(x, weights, bias);
}

function layerNorm(parameters: Parameters, name: string, { width, epsilon }: BertShape): Layer {
  const gain = parameters.add(`${name}.LayerNorm.weight`, [width], constant(1));
  const bias = parameters.add(`${name}.LayerNorm.bias`, [width], constant(0));
  return (x) => {
    const centred = tf.sub(x, tf.mean(x, 1, true)), variance = tf.mean(tf.square(centred), 1, true);
    return tf.add(tf.mul(tf.mul(centred, tf.rsqrt(tf.add(variance, epsilon))), gain), bias);
  };
}

function gelu(x: Tensor2D): Tensor2D {
  return tf.mul(x, tf.add(tf.mul(tf.erf(tf.mul(x, Math.SQRT1_2)), 0.5), 0.5));
}

/** Attention within each sequence of a batch. Only here are the sequences padded to one length. */
export function attentionOver(lengths: readonly number[], { width, heads }: BertShape) {
  const longest = Math.max(...lengths), size = width / heads, blocks = lengths.length * heads;
  const padded = new Int32Array(blocks * longest), mask = new Float32Array(blocks * longest).fill(-1e9);
  const packed: number[] = [];
  lengths.forEach((length, sequence) => {
    for (let position = 0; position < length; position++) {
      for (let head = 0; head < heads; head++) {
        const place = (sequence * heads + head) * longest + position;
        padded[place] = packed.push(place) - 1;
        mask[place] = 0;
      }
    }
  });
  const byHead = (x: Tensor2D): Tensor3D =>
    tf.reshape(takeRows(tf.reshape(x, [-1, size]), padded), [blocks, longest, size]);
  return (query: Tensor2D, key: Tensor2D, value: Tensor2D, drop: Drop): Tensor2D => {
    const scores = tf.mul(tf.matMul(byHead(query), byHead(key), false, true), size ** -0.5);
    const shares = tf.softmax(tf.add<Tensor3D>(scores, tf.tensor3d(mask, [blocks, 1, longest])));
    const mixed = tf.matMul(drop(shares), byHead(value));
    return tf.reshape(takeRows(tf.reshape(mixed, [-1, size]), packed), [-1, width]);
  };
}

function block(parameters: Parameters, name: string, shape: BertShape) {
  const { width, inner } = shape;
  const [query, key, value, output] = ["self.query", "self.key", "self.value", "output.dense"].map((part) =>
    dense(parameters, `${name}.attention.${part}`, [width, width])
  ) as [Layer, Layer, Layer, Layer];
  const widen = dense(parameters, `${name}.intermediate.dense`, [width, inner]);
  const narrow = dense(parameters, `${name}.output.dense`, [inner, width]);
  const firstNorm = layerNorm(parameters, `${name}.attention.output`, shape);
  const secondNorm = layerNorm(parameters, `${name}.output`, shape);
  return (x: Tensor2D, attend: ReturnType<typeof attentionOver>, drop: Drop): Tensor2D => {
    const attended = firstNorm(tf.add(x, drop(output(attend(query(x), key(x), value(x), drop)))));
    return secondNorm(tf.add(attended, drop(narrow(gelu(widen(attended))))));
  };
}

export class Transformer {
  readonly pieceVectors: Tensor2D;
  readonly #positions: Tensor2D;
  readonly #segment: Tensor1D;
  readonly #norm: Layer;
  readonly #blocks: ReturnType<typeof block>[];

  constructor(readonly parameters: Parameters, readonly shape: BertShape) {
    const { pieces, positions, width, layers } = shape;
    this.pieceVectors = parameters.add("embeddings.word_embeddings.weight", [pieces, width], INITIAL);
    this.#positions = parameters.add("embeddings.position_embeddings.weight", [positions, width], INITIAL);
    this.#segment = parameters.add("embeddings.token_type_embeddings.weight", [width], INITIAL);
    this.#norm = layerNorm(parameters, "embeddings", shape);
    this.#blocks = range(layers).map((i) => block(parameters, `encoder.layer.${i}`, shape));
  }

  /** The last hidden state of every piece, sequence after sequence. `noise` switches dropout on. */
  states(sequences: readonly (readonly number[])[], noise?: Random): Tensor2D {
    const drop: Drop = (x) => dropout(x, DROPOUT, noise), lengths = sequences.map(({ length }) => length);
    const placed = tf.add(
      takeRows(this.pieceVectors, sequences.flat()),
      takeRows(this.#positions, lengths.flatMap((length) => range(length))),
    );
    const attend = attentionOver(lengths, this.shape);
    return this.#blocks.reduce(
      (x, layer) => tf.tidy(() => layer(x, attend, drop)),
      drop(this.#norm(tf.add(placed, this.#segment))),
    );
  }
}

/** Adds the first half of the masked-language-model head, which maps hidden states to guesses at a piece's vector. */
export function pieceGuesser({ parameters, shape }: Transformer): Layer {
  const transform = dense(parameters, "cls.predictions.transform.dense", [shape.width, shape.width]);
  const norm = layerNorm(parameters, "cls.predictions.transform", shape);
  return (states) => norm(gelu(transform(states)));
}

/** Adds the masked-language-model head, which maps hidden states to a logit for each piece of the vocabulary. */
export function pieceScorer(transformer: Transformer): Layer {
  const { parameters, shape, pieceVectors } = transformer, guess = pieceGuesser(transformer);
  const bias = parameters.add("cls.predictions.bias", [shape.pieces], constant(0));
  return (states) => tf.add(tf.matMul(guess(states), pieceVectors, false, true), bias);
}
