/** What the CRF sees of each token: the features of section 3 of the IHS_RD paper. */
import { type Convention, inputForm } from "../../data/convention.ts";
import { current, type Feature, feature } from "../../learn/features.ts";
import type { CanonicalLexicon } from "./canonical.ts";
import type { NormalisationLexicon } from "./lexicon.ts";
import { isAlphanumeric } from "./words.ts";

/** The rows of the paper's Table 1. Each has the features of the one before. */
export const FEATURE_SETS = ["tokens", "dictionaries", "all"] as const;
/** One of the rows of IHS_RD's Table 1. */
export type FeatureSet = "tokens" | "dictionaries" | "all";

export interface FeatureSources {
  features: readonly CrfFeature[];
  lexicon: NormalisationLexicon;
  canonical: CanonicalLexicon;
  convention: Convention;
}

/** A token as it is written, in lower case, and as the CRF reads it and its neighbours. */
type Token = Record<"written" | "word" | "form" | "left" | "right", string>;
export type CrfFeature = Feature<(token: Token, sources: FeatureSources) => string | number | boolean>;

/** Lengths and counts of vowels above this are one value. */
const MOST_COUNTED = 12;
const length = ({ word }: Token): number => Math.min(word.length, MOST_COUNTED);
const vowels = ({ word }: Token): number =>
  Math.min(word.normalize("NFD").match(/[aeiou]/g)?.length ?? 0, MOST_COUNTED);

/** The features that each row of the table adds. */
const ADDED: Record<FeatureSet, CrfFeature[]> = {
  tokens: [
    feature("token", "the token", ({ form }) => form),
    feature("left", "the token before", ({ left }) => left),
    feature("right", "the token after", ({ right }) => right),
    feature("alphanumeric", "whether it is letters and digits", ({ written }) => isAlphanumeric(written)),
  ],
  dictionaries: [
    feature("lexicon", "whether it has a variant", ({ written }, { lexicon }) => lexicon.has(written)),
    feature("canonical", "whether the word list has it", ({ word }, { canonical }) => canonical.has(word)),
  ],
  all: [
    feature("length", "its length", length),
    feature("vowels", "how many vowels it has", vowels),
    feature("length,vowels", "the two together", (token) => `${length(token)},${vowels(token)}`),
    feature(
      "near",
      "whether a listed word is within two edits",
      ({ word }, { canonical }) => canonical.isNear(word),
    ),
  ],
};

/** All that this code can compute, retired features too. */
export const CRF_FEATURES: readonly CrfFeature[] = Object.values(ADDED).flat();

/** The features of a new model. */
export function crfFeatures(set: FeatureSet): CrfFeature[] {
  return current(FEATURE_SETS.slice(0, FEATURE_SETS.indexOf(set) + 1).flatMap((row) => ADDED[row]));
}

/** For each token, its features as `name=value`. The CRF has a weight for each such string. */
export function crfAttributes(tokens: readonly string[], sources: FeatureSources): string[][] {
  const forms = tokens.map((token) => inputForm(token, sources.convention));
  return tokens.map((written, i) => {
    const token = {
      written,
      word: written.toLowerCase(),
      form: forms[i]!,
      left: forms[i - 1] ?? "",
      right: forms[i + 1] ?? "",
    };
    return sources.features.map(({ name, compute }) => `${name}=${compute(token, sources)}`);
  });
}
