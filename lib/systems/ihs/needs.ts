/** What a saved `ihs` needs of the code: the features of its CRF and of its SVM, and the parts that feed the SVM. */
import { canonicalText } from "../../data/document.ts";
import { current, type Feature, feature } from "../../learn/features.ts";
import { type FirstNeed, firstNeeds, type Need, Provider } from "../../learn/needs.ts";
import { countNgrams } from "../../learn/ngrams.ts";
import { countSlips } from "../../spelling/channel/mod.ts";
import { PROBE, type Probe } from "../probe.ts";
import { CanonicalLexicon } from "./canonical.ts";
import { Corrector, SVM_FEATURES, type SvmFeature } from "./did_you_mean.ts";
import { CRF_FEATURES, crfAttributes, type CrfFeature, FEATURE_SETS, type FeatureSet } from "./features.ts";
import { countChanges, countPairs, NormalisationLexicon, pairsIn } from "./lexicon.ts";
import { neighbours } from "./words.ts";

/** What an `ihs` was trained with. Without did-you-mean, `svm` and `parts` are empty. */
export interface IhsNeeds {
  /** The CRF's features. */
  crf: Need[];
  /** Did-you-mean's features, in the order of the SVM's weights. */
  svm: Need[];
  /** The other code that did-you-mean depends on. */
  parts: Need[];
}

/** The features that one model uses. */
export interface IhsFeatures {
  crf: readonly CrfFeature[];
  svm: readonly SvmFeature[];
}

/** What the models of the first release, f1d2078, need. They stored no list of their own. Never edit it. */
const FIRST_RELEASE: Record<keyof IhsNeeds, FirstNeed[]> = {
  crf: [
    ["token", 9432.207406, "tokens"],
    ["left", 8175.356285, "tokens"],
    ["right", 9180.668301, "tokens"],
    ["alphanumeric", 15715.479027, "tokens"],
    ["lexicon", 11781.702021, "dictionaries"],
    ["canonical", 13430.652599, "dictionaries"],
    ["length", 7447.18813, "all"],
    ["vowels", 7472.843529, "all"],
    ["length,vowels", 15116.490561, "all"],
    ["near", 8695.351181, "all"],
  ],
  svm: [
    ["error model", -67.350276],
    ["edit distance", 34.335128],
    ["language model", -296.022636],
    ["common words", 27.820308],
    ["proper nouns", 1.080032],
    ["changes a capitalised word", 3.53179],
  ],
  parts: [
    ["corrections", 2553.811977],
    ["slip keys", 2346.873337],
  ],
};

type Part = Feature<() => string[]>;

/** This code's features and parts, each with its answers on a probe. */
export function ihsProviders(
  { train, test, words, lexicons, convention }: Probe,
): { crf: Provider<CrfFeature>; svm: Provider<SvmFeature>; parts: Provider<Part> } {
  const trained = countChanges(train, convention.case), canonical = new CanonicalLexicon(words);
  const lexicon = new NormalisationLexicon(trained, countPairs(lexicons, convention.case), convention.case);
  const language = countNgrams(train.map((text) => canonicalText(text).toLowerCase().split(" ")));
  const slips = countSlips(pairsIn(trained)),
    corrector = new Corrector({ canonical, slips: [slips], language }, SVM_FEATURES);
  const corrections = test.flatMap(({ tokens, labels }) =>
    tokens.flatMap((token, i) => corrector.corrections(token, ...neighbours(labels, i)))
  );
  const attributesOf = (each: CrfFeature): string[] =>
    test.flatMap(({ tokens }) =>
      crfAttributes(tokens, { features: [each], lexicon, canonical, convention }).flat()
    );
  const valuesOf = (each: SvmFeature): number[] =>
    corrections.map(({ features }) => features[SVM_FEATURES.indexOf(each)]!);
  const parts: Part[] = [
    feature("corrections", "the words that did-you-mean offers", () => corrections.map(({ word }) => word)),
    feature("slip keys", "how slips are spelt in its counts", () => [...slips.keys()]),
  ];
  return {
    crf: new Provider("the CRF's feature", CRF_FEATURES, attributesOf),
    svm: new Provider("did-you-mean's feature", SVM_FEATURES, valuesOf),
    parts: new Provider("did-you-mean's part", parts, ({ compute }) => compute()),
  };
}

let providers: ReturnType<typeof ihsProviders> | undefined;

/** What a new model with these features stores. */
export function needsOf(features: IhsFeatures): IhsNeeds {
  const { crf, svm, parts } = providers ??= ihsProviders(PROBE);
  return {
    crf: crf.needsOf(features.crf),
    svm: svm.needsOf(features.svm),
    parts: parts.needsOf(features.svm.length > 0 ? current(parts.items) : []),
  };
}

export function firstReleaseNeeds(set: FeatureSet, hasDidYouMean: boolean): IhsNeeds {
  return {
    crf: firstNeeds(FIRST_RELEASE.crf, FEATURE_SETS.slice(FEATURE_SETS.indexOf(set) + 1)),
    svm: firstNeeds(hasDidYouMean ? FIRST_RELEASE.svm : []),
    parts: firstNeeds(hasDidYouMean ? FIRST_RELEASE.parts : []),
  };
}

/** The features that a saved model was trained with. If this code can't give them, the model is refused. */
export function featuresFor(needs: IhsNeeds): IhsFeatures {
  const { crf, svm, parts } = providers ??= ihsProviders(PROBE);
  parts.meet(needs.parts);
  return { crf: crf.meet(needs.crf), svm: svm.meet(needs.svm) };
}
