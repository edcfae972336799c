/** What only the notebooks show: toy networks, the paper's figures and the explorers. */
export { architectureFigure } from "./architecture.ts";
export { type Arithmetic, arithmetic } from "./arithmetic.ts";
export { claimsFigure, claimTable, verdictsTable } from "./claims.ts";
export { categoryTable, datasetCounts, datasetsTable } from "./datasets.ts";
export {
  type CourseOptions,
  rerun,
  type RerunOptions,
  storedRun,
  trainSystem,
  trainWordGru,
} from "./course.ts";
export { embeddingMap, type EmbeddingMapOptions } from "./embedding_map.ts";
export { type StoredMapOptions, storedMaps } from "./stored_maps.ts";
export { Sweep, sweep, type SweepRow } from "./sweep.ts";
export * from "./inside/mod.ts";
export * from "./own_file/mod.ts";
export { checkExercise } from "./exercises/check.ts";
export { toyForest, type ToyForestOptions, type ToyQuestion } from "./toy_forest.ts";
export {
  type GateWeights,
  type GruWeights,
  type ToyExample,
  type ToyTagger,
  toyTagger,
  type ToyTraining,
  type ToyWeights,
} from "./toy_tagger.ts";

export {
  type DisagreementRow,
  ERROR_KINDS,
  type ErrorKind,
  type ErrorRow,
  type TokenRow,
} from "../evaluation/error_rows.ts";
export { errorRows, exploreErrors } from "./explorers/errors.ts";
export type { Subject, SubjectOptions } from "./explorers/subject.ts";
export { exploreTwoRuns, twoRunRows } from "./explorers/two_runs.ts";
export {
  type EmbeddingRow,
  embeddingRows,
  exploreEmbeddings,
  type MapOptions,
  type Mappable,
} from "./explorers/embeddings.ts";
export type { Playable } from "./explorers/players.ts";
export {
  playground,
  type PlaygroundOptions,
  type PlaygroundRow,
  playgroundRows,
} from "./explorers/playground.ts";
export type { LabelChoice } from "./explorers/reading.ts";
