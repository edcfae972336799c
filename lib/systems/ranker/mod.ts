export { CANDIDATE_SOURCES, type CandidateSource } from "./sources.ts";
export { type RankedCandidate, Ranker } from "./ranker.ts";
export { type RankerOutcome, type RankerReport, rankerReport } from "./report.ts";
export { ranker, type RankerSettings } from "./system.ts";
