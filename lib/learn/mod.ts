/** The types of what the systems without tensors learn and store. */
export type { Calibration, ReliabilityBin } from "./calibration.ts";
export type { Attributes, Crf, CrfExample, CrfState } from "./crf.ts";
export type { Forest } from "./forest.ts";
export type { Objective } from "./lbfgs.ts";
export type { Need } from "./needs.ts";
export type { RowNetwork } from "./network.ts";
export type { NgramNeighbours, NgramTable } from "./ngrams.ts";
export type { RankingSvm } from "./svm.ts";
