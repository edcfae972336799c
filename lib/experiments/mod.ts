export { findPreferred, findTable, type FoundCell, type FoundTable, type TableQuery } from "./find_table.ts";
export { predictionsOf, type RunRecord, type Stage } from "./record.ts";
export { runExperiment, type RunOptions } from "./run.ts";
export { type FindOptions, findRun, type FoundRun, listRuns, type RunRequest } from "./store.ts";
export { type Cell, type Table, THREE_DATASETS } from "./table.ts";
export { TABLES } from "./tables/mod.ts";
export { type Claim, CLAIMS } from "./claims/claims.ts";
export { type Finding, storedFindings, testClaims, type Verdict } from "./claims/findings.ts";
