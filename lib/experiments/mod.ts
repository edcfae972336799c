/** Runs, the tables that they fill, sweeps, and the paper's claims. */
export { findPreferred, findSideBySide, findTable, type FoundCell, type FoundTable } from "./find_table.ts";
export type { PlannedCell, TableQuery } from "./plan_table.ts";
export type { Pretraining } from "./short_pretraining.ts";
export { type Differences, predictionsOf, type RunRecord, type Stage } from "./record.ts";
export { type RecipeStep, storedRecipeStudy } from "./recipe_study.ts";
export { runExperiment, type RunOptions } from "./run.ts";
export { type FindOptions, findRun, type FoundRun, listRuns, type RunRequest } from "./store.ts";
export type { Grid, SweepPoint } from "./sweep/points.ts";
export { runSweep, type SweepOptions, type SweptPoint } from "./sweep/run_sweep.ts";
export { type Cell, type Table, THREE_DATASETS } from "./table.ts";
export { TABLES } from "./tables/mod.ts";
export { type Claim, CLAIMS, type Comparison, type Side } from "./claims/claims.ts";
export { type Finding, storedFindings, testClaims, type Verdict } from "./claims/findings.ts";
