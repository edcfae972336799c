/** What a saved IHS_RD holds, and the working parts that are rebuilt from it. */
import type { Convention } from "../../data/convention.ts";
import type { CrfState } from "../../learn/crf.ts";
import { Ngrams, type NgramTable } from "../../learn/ngrams.ts";
import { confidencesOf, type RankingSvm } from "../../learn/svm.ts";
import type { SlipCounts } from "../../spelling/channel/mod.ts";
import type { Verdict } from "../edit.ts";
import type { CanonicalLexicon } from "./canonical.ts";
import { type Correction, Corrector } from "./did_you_mean.ts";
import { crfAttributes, type FeatureSet } from "./features.ts";
import { NormalisationLexicon, type VariantCounts } from "./lexicon.ts";
import { featuresFor, firstReleaseNeeds, type IhsNeeds } from "./needs.ts";

/** All that a saved `ihs` holds. */
export interface IhsState {
  /** Which row of IHS_RD's Table 1 it is. */
  features: FeatureSet;
  /** The whole word list, so that a later change to the built-in one changes no answer. */
  words: readonly string[];
  /** The variants that training shows. */
  trained: VariantCounts;
  /** The variants from lists of pairs. */
  listed: VariantCounts;
  /** The tagger's weights. */
  crf: CrfState;
  /** British and Canadian spellings with their American ones. */
  spellings: Map<string, string>;
  /** Absent where that stage is switched off. */
  didYouMean?: { slips: SlipCounts[]; language: NgramTable; svm: RankingSvm; threshold: number };
  /** What it needs of the code. A model of the first release has no such list. */
  needs?: IhsNeeds;
}

/** What each stage of IHS_RD made of one token. */
export interface IhsStep {
  /** As it was written. */
  token: string;
  /** What the CRF saw. */
  attributes: string[];
  /** Whether the CRF tagged it CAND. */
  candidate: boolean;
  /** The chance that the CRF gave that tag. */
  chance: number;
  /** Its variants in the normalisation lexicon with their votes, the commonest first. */
  variants: [variant: string, votes: number][];
  /** Did-you-mean's rivals, the surest first. Empty where it was not asked. */
  corrections: (Correction & { confidence: number })[];
  /** The change, if any. Its source is `ihs lexicon`, `ihs spelling` or `ihs did-you-mean`. */
  verdict?: Verdict;
}

export interface Parts {
  lexicon: NormalisationLexicon;
  /** What the CRF sees of each token. */
  describe(tokens: readonly string[]): string[][];
  /** Did-you-mean's rivals for a token between two words, the surest first; none where there is nothing to choose. */
  rankCorrections(token: string, before: string, after: string): IhsStep["corrections"];
}

export function partsOf(stored: IhsState, convention: Convention, canonical: CanonicalLexicon): Parts {
  const { didYouMean } = stored,
    lexicon = new NormalisationLexicon(stored.trained, stored.listed, convention.case);
  const features = featuresFor(stored.needs ?? firstReleaseNeeds(stored.features, didYouMean !== undefined));
  const corrector = didYouMean &&
    new Corrector(
      { canonical, slips: didYouMean.slips, language: new Ngrams(didYouMean.language) },
      features.svm,
    );
  return {
    lexicon,
    describe: (tokens) => crfAttributes(tokens, { features: features.crf, lexicon, canonical, convention }),
    rankCorrections(token, before, after) {
      const rivals = corrector?.corrections(token, before, after) ?? [];
      if (rivals.length < 2) return [];
      const confidences = confidencesOf(didYouMean!.svm, rivals.map((rival) => rival.features));
      return rivals.map((rival, i) => ({ ...rival, confidence: confidences[i]! }))
        .sort((a, b) => b.confidence - a.confidence);
    },
  };
}
