/** What only the notebooks show: toy networks, the paper's figures and the explorers. */
export { architectureFigure } from "./architecture.ts";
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
export { type GateWeights, type GruWeights, type ToyTagger, toyTagger } from "./toy_tagger.ts";
