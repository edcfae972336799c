/** Everything that `"lexnorm"` exports. After a change here or to a public signature, run `deno task api`. */
export { commonest, countOf, mean, quantile, range, sum } from "../base/collections.ts";
export { InputError, LexnormError, Stopped } from "../base/errors.ts";
export type { CurvePoint, Monitor, Progress } from "../base/monitor.ts";
export { type Random, randomStream, shuffled } from "../base/random.ts";
export { type Preset, PRESETS, type Settings } from "../base/settings.ts";

export { editDistance } from "../text/edit_distance.ts";
export { isEnglish } from "../spelling/english.ts";
export { inferTokenStyle } from "../text/token_style.ts";
export { type Token, tokenise, type TokenStyle } from "../text/tokenise.ts";

export { CATALOGUE, DATASET_NAMES, RESOURCE_KINDS } from "../data/catalogue.ts";
export { categorise, CORRECT_CATEGORIES, countCategories, ERROR_CATEGORIES } from "../data/categories.ts";
export { type Convention, LETTER_CASES, type LetterCase } from "../data/convention.ts";
export {
  type Dataset,
  type DatasetChoice,
  datasetOf,
  developmentSplit,
  isDatasetAtHand,
  loadDataset,
} from "../data/dataset.ts";
export { canonicalText, type Document, type LabelledDocument, pairsOf } from "../data/document.ts";
export { readDocuments, readLabelled, writeDocuments } from "../data/formats/mod.ts";
export { countLabels } from "../data/label_counts.ts";
export { commonestChanges, statisticsOf } from "../data/statistics.ts";

export { bootstrapIntervals, type Interval } from "../evaluation/bootstrap.ts";
export { countErrors, type ErrorCounts } from "../evaluation/error_counts.ts";
export { type Metric, score, type Scores } from "../evaluation/metrics.ts";
export { type PairedDifference, pairedDifference } from "../evaluation/paired.ts";
export { tsne } from "../evaluation/tsne.ts";

export { type Backend, type BackendName, useBackend } from "../engine/backend.ts";
export { crossEntropy } from "../engine/kernels/cross_entropy.ts";
export { dropout } from "../engine/kernels/dropout.ts";
export { takeRows } from "../engine/kernels/take_rows.ts";
export { tf } from "../engine/tf.ts";
export { linear, recurrent } from "../nn/layers.ts";
export { Parameters } from "../nn/parameters.ts";

export { concatEmbeddings, type EmbeddingOption } from "../embeddings/choice.ts";
export { WEIGHTINGS } from "../embeddings/cooccurrence/matrix.ts";
export type { Embedding, EmbeddingKind } from "../embeddings/embedding.ts";
export type { WordPoint } from "../embeddings/projection.ts";
export {
  type Distribution,
  type EmbeddingChoice,
  randomEmbedding,
  randomVectors,
} from "../embeddings/random.ts";
export * from "../embeddings/word_vectors.ts";

export { type Edit, labelsOf } from "../systems/edit.ts";
export { Normaliser, TrainedNormaliser } from "../systems/normaliser.ts";
export * from "../systems/ranker/mod.ts";
export type { System } from "../systems/system.ts";
export { type Alternative, WordTagger } from "../systems/word_gru/tagger.ts";
export { buildDictionary, withDictionary } from "../systems/post/dictionary.ts";

export { loadModel, type LoadOptions, type OwnPart } from "../models/model.ts";
export type { Model, ModelInfo } from "../models/model.ts";
export { defineEmbedding, type EmbeddingDefinition } from "../models/own/embedding.ts";
export { defineEncoder, type EncoderDefinition } from "../models/own/encoder.ts";
export {
  definePostProcessor,
  defineSystem,
  type PostProcessorDefinition,
  type SystemDefinition,
} from "../models/own/system.ts";
export { trainModel, type TrainOptions } from "../models/train.ts";

export * from "../experiments/mod.ts";
export { STAGES } from "../experiments/record.ts";
export * from "../display/mod.ts";
export * from "../course/mod.ts";
export * from "../systems/ihs/mod.ts";
export * from "../systems/jin/mod.ts";
export * from "../normalise/mod.ts";
export * from "../annotate/mod.ts";
export * from "../systems/characters/mod.ts";
export * from "./types.ts";
