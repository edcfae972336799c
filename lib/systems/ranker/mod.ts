export { CANDIDATE_SOURCES, type CandidateSource } from "./propose.ts";
export { type RankedCandidate, Ranker } from "./ranker.ts";
export { ranker, type RankerSettings } from "./system.ts";
