/** The public calls for co-occurrence, Word2Vec, FastText and vector files. */
import { named, oneOf } from "../base/errors.ts";
import type { Monitor } from "../base/monitor.ts";
import { PRESETS, resolveSettings, type Settings } from "../base/settings.ts";
import { inferConvention } from "../data/convention.ts";
import { type DatasetChoice, loadDataset } from "../data/dataset.ts";
import { Resources } from "../data/resources.ts";
import { fastText, pretrainedTable, word2vec } from "./skipgram/kinds.ts";
import { VectorTable } from "./vectors/table.ts";

export {
  type Cooccurrence,
  cooccurrenceMatrix,
  cooccurrenceRow,
  type Weighting,
} from "./cooccurrence/matrix.ts";
export { principalComponents } from "./cooccurrence/pca.ts";
export { readVectors, type ReadVectorsOptions, writeVectors } from "./vectors/files.ts";
export { correctionRanks } from "./vectors/quality.ts";
export { subwordsOf } from "./vectors/subwords.ts";
export { cosine, dot, type Neighbour, type VectorTable } from "./vectors/table.ts";

/** How vectors are trained on raw text. */
export interface PretrainOptions {
  /** By default, `cpu`. */
  preset?: string;
  /** The path of the user's own unlabelled text, in place of the dataset's. */
  corpus?: string;
  /** The embedding's settings, with or without `embedding.` before each key. */
  settings?: Partial<Settings>;
  /** Is told of progress, and may stop the training. */
  monitor?: Monitor;
}

/**
 * The `word2vec` or `fasttext` vectors that a tagger for this dataset would start from, before any scaling. They come
 * from the cache if they are there. This needs no TensorFlow.
 *
 * ```ts
 * const vectors = await pretrainVectors("fasttext", "sample", { preset: "quick" });
 * console.log(vectors.neighbours("shouldre", 3));
 * ```
 */
export async function pretrainVectors(
  name: string,
  choice: DatasetChoice,
  options: PretrainOptions = {},
): Promise<VectorTable> {
  const { corpus, monitor = {} } = options, kind = named("word vectors", name, [word2vec, fastText]);
  const given = Object.entries(options.settings ?? {}).map((
    [key, value],
  ) => [key.replace(/^embedding\./, ""), value]);
  const settings = resolveSettings(
    kind.settings,
    oneOf("preset", options.preset ?? "cpu", PRESETS),
    Object.fromEntries(given),
  );
  const dataset = await loadDataset(choice, { monitor }),
    convention = inferConvention(dataset.train, dataset.case);
  const resources = new Resources(dataset, { corpus }, monitor);
  return new VectorTable(
    (await pretrainedTable(kind.name, { settings, resources, convention, monitor })).table,
  );
}
