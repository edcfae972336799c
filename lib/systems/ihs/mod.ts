export type { SlipCounts } from "../../spelling/channel/mod.ts";
export type { Verdict as TokenVerdict } from "../edit.ts";
export type { Correction } from "./did_you_mean.ts";
export type { FeatureSet } from "./features.ts";
export type { NormalisationLexicon, VariantCounts } from "./lexicon.ts";
export type { IhsNeeds } from "./needs.ts";
export { IhsNormaliser } from "./normaliser.ts";
export type { IhsState, IhsStep } from "./state.ts";
export { ihs, type IhsSettings } from "./system.ts";
