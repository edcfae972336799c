/**
 * The paper's model, as its section 3 has it: embed, two bidirectional GRU layers, a linear layer, the loss.
 *
 * Shapes: N tokens in the batch, E numbers in a word's vector, H units in a direction, J labels. A batch is packed:
 * its documents' tokens lie one after another, and `lengths` says where each document ends. So there is no padding,
 * and no need for the mask of equations 8a and 8b.
 */
import { range } from "../../base/collections.ts";
import type { Random } from "../../base/random.ts";
import type { Embedding, Words } from "../../embeddings/embedding.ts";
import { crossEntropy } from "../../engine/kernels/cross_entropy.ts";
import { dropout } from "../../engine/kernels/dropout.ts";
import { type Scalar, type Tensor2D, tf } from "../../engine/tf.ts";
import { type Linear, linear, recurrentLayer, type RecurrentShape } from "../../nn/layers.ts";
import type { Parameters } from "../../nn/parameters.ts";
import type { Rows } from "../../nn/rows.ts";

/** What lies between the embedding and the labels: it gives each token a state that knows its context. */
export interface Encoder<Vectors = Rows> {
  /** How many numbers a token's state has. */
  width: number;
  /** [N, E] to [N, width]. `noise` is there only in training, and is the source of any randomness. */
  encode(vectors: Vectors, lengths: readonly number[], noise?: Random): Rows | Tensor2D;
}

/**
 * Section 3.2. Each layer reads a document from the left and from the right, with a state `h` for each direction:
 *
 *     z = σ(x Uᶻ + h Wᶻ + bᶻ)      (4a) the update gate: how much of the state stays
 *     r = σ(x Uʳ + h Wʳ + bʳ)      (4b) the reset gate: how much of it the candidate may read
 *     c = tanh(x Uʰ + r ⊙ h Wʰ)    (5a) the candidate; as in the authors' code, r comes after the product
 *     h = z ⊙ h + (1 - z) ⊙ c      (5b) the next state; the paper writes 1 - z where that code has z
 *
 * That one step is in `engine/kernels/cells.ts`. The paper has 2 layers, H = 512 and a dropout of 0.5.
 */
export function biGru(parameters: Parameters, shape: Required<RecurrentShape>): Encoder {
  const width = shape.directions * shape.hidden; // 2H: the two directions' states, side by side
  const [first, ...later] = range(shape.layers).map((i) =>
    recurrentLayer(parameters, `gru.${i}`, { ...shape, inputs: i === 0 ? shape.inputs : width })
  );
  return {
    width,
    encode(vectors, lengths, noise) {
      let states = first!(vectors, lengths); // [N, E] to [N, 2H]
      for (const layer of later) {
        states = dropout(states, shape.dropout, noise); // only between layers, and only in training
        states = layer(states, lengths); // [N, 2H] to [N, 2H]
      }
      return states;
    },
  };
}

/** A training document: its words, and the number of each one's label. */
export interface TaggedWords {
  /** The tokens, as a network reads them. */
  words: Words;
  /** One for each word, from 0 to J - 1. */
  classes: number[];
}

/** Figure 1: from words to a score for each label. One label, `<SELF>`, means that the word is already right. */
export class TaggerNetwork {
  readonly #output: Linear;

  constructor(
    private readonly embedding: Embedding,
    private readonly encoder: Encoder,
    parameters: Parameters,
    labels: number,
  ) {
    this.#output = linear(parameters, "output", [encoder.width, labels]);
  }

  scores(documents: readonly Words[], noise?: Random): Tensor2D {
    const lengths = documents.map((words) => words.length);
    const vectors = this.embedding.embed(documents); // section 3.1: [N, E]
    const states = this.encoder.encode(vectors, lengths, noise); // section 3.2: [N, 2H]
    return this.#output(states); // (6) y' = h Aᵀ + b: [N, J]
  }

  loss(batch: readonly TaggedWords[], noise?: Random): Scalar {
    const scores = this.scores(batch.map(({ words }) => words), noise); // [N, J]
    const right = batch.flatMap(({ classes }) => classes); // [N]
    const surprises = crossEntropy(scores, right); // (7) minus the log softmax of each right label: [N]
    return tf.mean(surprises); // (9) one number, which training lowers
  }
}
