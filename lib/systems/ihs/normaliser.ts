/** IHS_RD's pipeline: tag candidates, replace them from the lexicon, spell as Americans do, then ask did-you-mean. */
import { sum } from "../../base/collections.ts";
import { type Convention, fold, isChange, isPlaceholder } from "../../data/convention.ts";
import type { Document } from "../../data/document.ts";
import { Crf, type CrfState } from "../../learn/crf.ts";
import { Ngrams, type NgramTable } from "../../learn/ngrams.ts";
import { confidencesOf, type RankingSvm } from "../../learn/svm.ts";
import { type Edit, editsOf, type Verdict } from "../edit.ts";
import { TrainedNormaliser } from "../normaliser.ts";
import { CanonicalLexicon } from "./canonical.ts";
import { type Correction, Corrector } from "./did_you_mean.ts";
import type { SlipCounts } from "../../spelling/error_model.ts";
import { crfAttributes, type FeatureSet, isAlphanumeric } from "./features.ts";
import { NormalisationLexicon, type VariantCounts } from "./lexicon.ts";

/** The CRF's label for a token that should change; the other label, 0, is NOT_CAND. */
export const CAND = 1;

export interface IhsState {
  features: FeatureSet;
  words: readonly string[];
  trained: VariantCounts;
  listed: VariantCounts;
  crf: CrfState;
  /** British and Canadian spellings with their American ones. */
  spellings: Map<string, string>;
  didYouMean?: { slips: SlipCounts[]; language: NgramTable; svm: RankingSvm; threshold: number };
}

/** What each stage of IHS_RD made of one token. */
export interface IhsStep {
  token: string;
  /** What the CRF saw. */
  attributes: string[];
  /** Whether the CRF tagged it CAND, and the chance that it gave that label. */
  candidate: boolean;
  chance: number;
  /** Its variants in the normalisation lexicon with their votes, the commonest first. */
  variants: [variant: string, votes: number][];
  /** Did-you-mean's rivals, the surest first. Empty where it was not asked. */
  corrections: (Correction & { confidence: number })[];
  /** The change, if any. Its source is `ihs lexicon`, `ihs spelling` or `ihs did-you-mean`. */
  verdict?: Verdict;
}

/** A lower-case word with the token's initial capital, where capitals count and the token is not all capitals. */
export function withInitialOf(token: string, word: string, convention: Convention): string {
  const isTitle = convention.case === "cased" && /^\p{Lu}\P{Lu}+$/u.test(token);
  return isTitle ? word.replace(/^./u, (initial) => initial.toUpperCase()) : word;
}

/** The lower-case words on each side of a position, or an empty word at an edge or beside a deletion. */
export function neighbours(labels: readonly string[], i: number): [before: string, after: string] {
  const words = (at: number): string[] => (labels[at] ?? "").toLowerCase().split(" ");
  return [words(i - 1).at(-1)!, words(i + 1)[0]!];
}

/** A trained `ihs`. */
export class IhsNormaliser extends TrainedNormaliser<IhsState> {
  readonly crf: Crf;
  readonly lexicon: NormalisationLexicon;
  readonly #corrector?: Corrector;

  constructor(
    private readonly stored: IhsState,
    convention: Convention,
    private readonly canonical: CanonicalLexicon = new CanonicalLexicon(stored.words),
  ) {
    super(convention);
    const { crf, trained, listed, didYouMean } = stored;
    this.crf = new Crf(crf);
    this.lexicon = new NormalisationLexicon(trained, listed, convention.case);
    this.#corrector = didYouMean &&
      new Corrector(canonical, didYouMean.slips, new Ngrams(didYouMean.language));
  }

  /** Each token's way through the pipeline. */
  explain(tokens: readonly string[]): IhsStep[] {
    const { lexicon, canonical, convention } = this;
    const attributes = crfAttributes(tokens, {
      features: this.stored.features,
      lexicon,
      canonical,
      convention,
    });
    const path = this.crf.bestPath(attributes), marginals = this.crf.marginals(attributes);
    const steps = tokens.map((token, i): IhsStep => ({
      token,
      attributes: attributes[i]!,
      candidate: path[i] === CAND,
      chance: Math.min(marginals[i]![CAND]!, 1),
      variants: lexicon.variants(token),
      corrections: [],
    }));
    for (const step of steps) {
      if (!isPlaceholder(step.token, convention)) step.verdict = this.#respelt(step, fromLexicon(step));
    }
    const labels = steps.map(({ token, verdict }) => verdict?.label ?? token);
    steps.forEach((step, i) => {
      if (!step.verdict && step.variants.length === 0) this.#askDidYouMean(step, ...neighbours(labels, i));
    });
    return steps;
  }

  propose(documents: readonly Document[]): Promise<Edit[][]> {
    return Promise.resolve(
      documents.map(({ tokens }) =>
        editsOf(tokens, this.explain(tokens).map((step) => step.verdict), this.convention.case)
      ),
    );
  }

  state(): Promise<IhsState> {
    return Promise.resolve(this.stored);
  }

  #american(text: string): string {
    return text.split(" ").map((word) => {
      const american = isAlphanumeric(word) && this.stored.spellings.get(word.toLowerCase());
      return american ? withInitialOf(word, american, this.convention) : word;
    }).join(" ");
  }

  #respelt({ token }: IhsStep, verdict?: Verdict): Verdict | undefined {
    const label = this.#american(verdict?.label ?? fold(token, this.convention.case));
    if (!isChange(token, label, this.convention.case)) return undefined;
    return { confidence: 1, source: "ihs spelling", ...verdict, label };
  }

  #askDidYouMean(step: IhsStep, before: string, after: string): void {
    const rivals = this.#corrector?.corrections(step.token, before, after) ?? [];
    if (rivals.length < 2) return;
    const { svm, threshold } = this.stored.didYouMean!;
    const confidences = confidencesOf(svm, rivals.map((rival) => rival.features));
    step.corrections = rivals.map((rival, i) => ({ ...rival, confidence: confidences[i]! }))
      .sort((a, b) => b.confidence - a.confidence);
    const { word, confidence } = step.corrections[0]!;
    if (word === rivals[0]!.word || confidence < threshold) return;
    const label = withInitialOf(step.token, word, this.convention);
    step.verdict = { label, confidence, source: "ihs did-you-mean" };
  }
}

/** A candidate takes its first variant, as surely as the CRF and the votes agree. */
function fromLexicon({ candidate, chance, variants }: IhsStep): Verdict | undefined {
  if (!candidate || !variants[0]) return undefined;
  const [label, votes] = variants[0], allVotes = sum(variants.map(([, count]) => count));
  return { label, confidence: chance * votes / allVotes, source: "ihs lexicon" };
}
