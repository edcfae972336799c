import { range } from "../../base/collections.ts";
import { type Monitor, tick } from "../../base/monitor.ts";
import { tf } from "../../engine/tf.ts";
import { groupsUpTo } from "../../nn/classify.ts";
import { Parameters } from "../../nn/parameters.ts";
import type { Words } from "../embedding.ts";
import type { BertData } from "./files.ts";
import { Transformer } from "./transformer.ts";
import { windowsOver, WordPieces } from "./word_pieces.ts";

const PIECES_A_READING = 1000;

/** How a token's vector is made of hidden states. */
export type Pooling = {
  /** The layer that they come from, 0 being the input. One beyond the model's last means its last. */
  readonly layer: number;
  readonly pieces: "first" | "mean";
};

/** A window of a document, and for each of its pieces the token that it adds to and its share of that token. */
interface Passage {
  document: number;
  ids: number[];
  uses: { row: number; token: number; share: number }[];
}

/** A frozen BERT that gives each token a vector. */
export class BertEncoder {
  readonly #transformer: Transformer;
  readonly #wordPieces: WordPieces;

  constructor({ shape, vocabulary, weights }: BertData, private readonly pooling: Pooling) {
    // Copied, so that the weights as they were read can be freed.
    const source = new Map(weights), parameters = new Parameters(source);
    this.#wordPieces = new WordPieces(vocabulary);
    try {
      this.#transformer = new Transformer(parameters, {
        ...shape,
        layers: Math.min(shape.layers, pooling.layer),
      });
    } catch (error) {
      parameters.dispose();
      throw error;
    }
    source.clear();
  }

  /** Calls `finished` with each document's number and its tokens' rows, in no fixed order. */
  async read(
    documents: readonly Words[],
    monitor: Monitor,
    finished: (document: number, rows: Float32Array) => Promise<void>,
  ): Promise<void> {
    const { width } = this.#transformer.shape, underWay = new Map<number, Float32Array>();
    // Passages of like length share a batch, so that attention pads little. A document's own stay together.
    const passages = documents.flatMap((words, d) => this.#passages(words, d))
      .sort((a, b) => a.ids.length - b.ids.length);
    let done = 0;
    for (const batch of groupsUpTo(passages, PIECES_A_READING, ({ ids }) => ids.length)) {
      const tensor = tf.tidy(() => this.#transformer.states(batch.map(({ ids }) => ids)));
      const states = await tensor.data();
      tensor.dispose();
      let first = 0;
      for (const { document, ids, uses } of batch) {
        const rows = underWay.getOrInsertComputed(
          document,
          () => new Float32Array(documents[document]!.length * width),
        );
        for (const { row, token, share } of uses) {
          for (let j = 0; j < width; j++) {
            rows[token * width + j]! += share * states[(first + row) * width + j]!;
          }
        }
        first += ids.length;
        if (passages[++done]?.document !== document) await finished(document, rows);
      }
      await tick(monitor, { task: "Running BERT", done, total: passages.length, unit: "passages" });
    }
  }

  dispose(): void {
    this.#transformer.parameters.dispose();
  }

  #passages(words: Words, document: number): Passage[] {
    const pieces = words.flatMap((word, token) =>
      this.#wordPieces.of(word).map((id, i, all) => ({
        id,
        token,
        share: this.pooling.pieces === "mean" ? 1 / all.length : Number(i === 0),
      }))
    );
    return windowsOver(pieces.length, this.#transformer.shape.positions - 2).map((
      { start, end, from, to },
    ) => ({
      document,
      ids: this.#wordPieces.framed(pieces.slice(start, end).map(({ id }) => id)),
      uses: range(to - from).map((i) => ({ ...pieces[from + i]!, row: from - start + i + 1 }))
        .filter(({ share }) => share > 0),
    }));
  }
}
