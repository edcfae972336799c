/** The six embeddings of Table 4. */
import { sum, Vocabulary } from "../../base/collections.ts";
import { fingerprint } from "../../base/hash.ts";
import { flag, type ValuesOf, whole } from "../../base/settings.ts";
import { inputForm } from "../../data/convention.ts";
import type { Job } from "../../data/job.ts";
import { denseMatrix, type SparseEntries, sparseProduct } from "../../engine/kernels/sparse_product.ts";
import { tf } from "../../engine/tf.ts";
import { Parameters } from "../../nn/parameters.ts";
import { type Rows, sharedRows } from "../../nn/rows.ts";
import type { Embedding, EmbeddingKind, Words } from "../embedding.ts";
import { pretrained, PRETRAINING_SEED } from "../pretraining.ts";
import { staticEmbedding } from "../static.ts";
import { packRows } from "../vectors/packed_rows.ts";
import {
  LENGTH_SETTING,
  restoreScaled,
  type ScaledState,
  scaledVectors,
  SCALING_SETTINGS,
  steadyTagger,
  withLength,
} from "../vectors/scaled.ts";
import { VectorTable } from "../vectors/table.ts";
import { type Cooccurrence, cooccurrenceMatrix, type Weighting, WEIGHTINGS } from "./matrix.ts";
import { principalComponents } from "./pca.ts";

const VERSION = 1;

/** Its rows stay sparse all the way into the tagger's first product, so they are always frozen. */
class SparseEmbedding implements Embedding<Cooccurrence> {
  readonly width: number;
  readonly parameters: Parameters = new Parameters();
  readonly artefacts: Embedding["artefacts"];
  readonly #vocabulary: Vocabulary;

  constructor(private readonly matrix: Cooccurrence) {
    this.width = matrix.width;
    this.#vocabulary = new Vocabulary(matrix.words);
    this.artefacts = { words: matrix.words.length, width: matrix.width, nonZero: matrix.values.length };
  }

  embed(documents: readonly Words[]): Rows {
    const distinct = new Vocabulary(), ids = documents.flat().map((word) => distinct.add(word));
    const entries = this.#entriesOf(distinct.items);
    return sharedRows({
      project: (weights, bias) => tf.add(sparseProduct(entries, weights), bias),
      dense: () => denseMatrix(entries),
    }, ids);
  }

  state(): Promise<Cooccurrence> {
    return Promise.resolve(this.matrix);
  }

  dispose(): void {}

  #entriesOf(words: readonly string[]): SparseEntries {
    const { starts } = this.matrix;
    const spans = words.map((word): [number, number] => {
      const id = this.#vocabulary.idOf(word);
      return id === undefined ? [0, 0] : [starts[id]!, starts[id + 1]!];
    });
    const size = sum(spans.map(([start, end]) => end - start));
    const rows = new Int32Array(size), columns = new Int32Array(size), values = new Float32Array(size);
    let at = 0;
    spans.forEach(([start, end], row) => {
      columns.set(this.matrix.columns.subarray(start, end), at);
      values.set(this.matrix.values.subarray(start, end), at);
      rows.fill(row, at, at += end - start);
    });
    return { shape: [words.length, this.width], rows, columns, values };
  }
}

function trainingWords({ documents, convention }: Job): Words[] {
  return documents.map(({ tokens }) => tokens.map((token) => inputForm(token, convention)));
}

function sparseKind(weighting: Weighting): EmbeddingKind<{ length: number }, Cooccurrence> {
  return {
    name: weighting,
    version: VERSION,
    settings: { length: LENGTH_SETTING },
    taggerSettings: steadyTagger,
    build(job) {
      const matrix = cooccurrenceMatrix(trainingWords(job), weighting), { starts, values } = matrix;
      matrix.words.forEach((_, i) =>
        withLength(values.subarray(starts[i], starts[i + 1]), job.settings.length)
      );
      return Promise.resolve(new SparseEmbedding(matrix));
    },
    restore: (matrix) => Promise.resolve(new SparseEmbedding(matrix)),
  };
}

const PCA_SETTINGS = {
  width: whole("principal components", { quick: 64, cpu: 512, paper: 512 }, [1, 1024]),
  seed: PRETRAINING_SEED,
  ...SCALING_SETTINGS,
  centre: flag("take the mean vector away from each, as PCA has done already", false),
};

function pcaKind(weighting: Weighting): EmbeddingKind {
  const name = `${weighting}-pca`;
  return staticEmbedding<ValuesOf<typeof PCA_SETTINGS>, ScaledState>({
    name,
    version: VERSION,
    settings: PCA_SETTINGS,
    taggerSettings: steadyTagger,
    async build(job) {
      const documents = trainingWords(job), { width, seed } = job.settings, { monitor } = job;
      const key = { name, version: VERSION, documents: fingerprint(documents), width, seed };
      const { table, explained } = await pretrained(key, monitor, async () => {
        const matrix = cooccurrenceMatrix(documents, weighting);
        const { rows, explained } = await principalComponents(matrix, width, { seed, monitor });
        const table = { words: matrix.words, rows: packRows(rows.length, explained.length, (i) => rows[i]!) };
        return { table, explained: Number(sum(explained).toFixed(4)) };
      });
      return scaledVectors(new VectorTable(table), job, { explained });
    },
    restore: (state) => Promise.resolve(restoreScaled(state)),
  });
}

export const COOCCURRENCE_KINDS: readonly EmbeddingKind[] = [
  ...WEIGHTINGS.map(sparseKind),
  ...WEIGHTINGS.map(pcaKind),
];
