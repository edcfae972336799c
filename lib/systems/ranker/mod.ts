export type { ExplainOptions, RankedCandidate, Reason } from "./explain.ts";
export { Ranker } from "./ranker.ts";
export { type RankerOutcome, type RankerReport, rankerReport } from "./report.ts";
export { CANDIDATE_SOURCES, type CandidateSource } from "./sources.ts";
export type { RankerState } from "./state.ts";
export { ranker, type RankerSettings } from "./system.ts";
