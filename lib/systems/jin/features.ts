/** What Jin's forest knows of each candidate. */
import { type Convention, isPlaceholder } from "../../data/convention.ts";
import { current, type Feature, feature } from "../../learn/features.ts";
import type { Ngrams } from "../../learn/ngrams.ts";
import type { JinCandidates, Rival } from "./candidates.ts";
import { jaccardSimilarity } from "./similarity.ts";
import { type TagFit, tagFits } from "./tag_fits.ts";

export type JinFeature = Feature<(rival: Rival, tags?: TagFit) => number>;

const OF_STRINGS: JinFeature[] = [
  feature("support", "how often training has the token", ({ support }) => support),
  feature(
    "confidence",
    "this label's share of those times",
    ({ given, support }) => given / Math.max(support, 1),
  ),
  feature(
    "similarity",
    "the Jaccard index of token and label",
    ({ token, label }) => label === token ? 1 : jaccardSimilarity(token, label),
  ),
  feature("token length", "the token's length", ({ token }) => token.length),
  feature("label length", "the label's length", ({ label }) => label.length),
  feature(
    "letters gained",
    "how much longer the label is",
    ({ token, label }) => label.length - token.length,
  ),
];

const OF_TAGS: JinFeature[] = [
  feature("tag before", "the part of speech before the label", (_, tags) => tags!.previous),
  feature("own tag", "the label's first part of speech", (_, tags) => tags!.own),
  feature("tag gain", "how much likelier it makes the parts of speech round it", (_, tags) => tags!.gain),
];

/** All that this code can compute, retired features too. */
export const JIN_FEATURES: readonly JinFeature[] = [...OF_STRINGS, ...OF_TAGS];

export function needsTags(each: JinFeature): boolean {
  return OF_TAGS.includes(each);
}

/** The features of a new model. */
export function jinFeatures(withTags: boolean): JinFeature[] {
  return current(withTags ? JIN_FEATURES : OF_STRINGS);
}

/** A label that a token may take, as the forest sees it. */
export interface JinCandidate {
  /** What the token would become. */
  label: string;
  /** Where that came from. */
  source: "token" | "training" | "split" | "similar";
  /** Support, confidence, similarity, the two lengths and their difference; then any part-of-speech features. */
  features: number[];
}

export interface Describer {
  candidates: JinCandidates;
  features: readonly JinFeature[];
  convention: Convention;
  /** A bigram model of parts of speech, if the features need one. */
  tags?: Ngrams;
}

/** Each token's candidates with their features; none where there is nothing to choose. */
export function describe(
  tokens: readonly string[],
  { candidates, features, convention, tags }: Describer,
): JinCandidate[][] {
  return tokens.map((token, i) => {
    const rivals = isPlaceholder(token, convention) ? [] : candidates.of(token);
    if (rivals.length < 2) return [];
    const fits = tags && tagFits(tokens, i, rivals.map(({ label }) => label), tags);
    return rivals.map((rival, r) => ({
      label: rival.label,
      source: rival.source,
      features: features.map(({ compute }) => compute(rival, fits?.[r])),
    }));
  });
}
