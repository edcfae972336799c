export type { JinCounts } from "./candidates.ts";
export type { JinCandidate } from "./features.ts";
export type { JinNeeds } from "./needs.ts";
export { JinNormaliser, type JinState } from "./normaliser.ts";
export { jaccardSimilarity } from "./similarity.ts";
export { jin, type JinSettings } from "./system.ts";
