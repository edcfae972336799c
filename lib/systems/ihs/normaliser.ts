/**
 * IHS_RD (Supranovich and Patsepnia 2015) on one page. A CRF says whether each token changes, a lexicon says into
 * what, and a spelling corrector takes the words that no list knows. system.ts trains it.
 *
 * Shapes: a document has N tokens, and a token has A attributes, V variants and R rival corrections.
 */
import { sum } from "../../base/collections.ts";
import { type Convention, fold, isChange, isPlaceholder } from "../../data/convention.ts";
import type { Document } from "../../data/document.ts";
import { Crf } from "../../learn/crf.ts";
import { type Edit, editsOf } from "../edit.ts";
import { TrainedNormaliser } from "../normaliser.ts";
import { CanonicalLexicon } from "./canonical.ts";
import type { NormalisationLexicon } from "./lexicon.ts";
import { type IhsState, type IhsStep, type Parts, partsOf } from "./state.ts";
import { inAmerican, neighbours, withInitialOf } from "./words.ts";

/** The CRF's tag for a token that should change. The other tag, 0, is NOT_CAND. */
export const CAND = 1;

/** A trained `ihs`. */
export class IhsNormaliser extends TrainedNormaliser<IhsState> {
  /** The tagger of step 1. */
  readonly crf: Crf;
  /** The variants of step 2. */
  readonly lexicon: NormalisationLexicon;
  readonly #parts: Parts;

  /** Refuses a saved model that needs a feature that this code lacks, or computes differently. */
  constructor(private readonly stored: IhsState, convention: Convention, canonical?: CanonicalLexicon) {
    super(convention);
    this.#parts = partsOf(stored, convention, canonical ?? new CanonicalLexicon(stored.words));
    this.crf = new Crf(stored.crf);
    this.lexicon = this.#parts.lexicon;
  }

  /** Each token's way through the four steps. */
  explain(tokens: readonly string[]): IhsStep[] {
    const { crf, lexicon, convention, stored } = this;
    // 1. Tag. P(tags) ∝ exp Σₜ (Σₐ w[attribute a of token t, tagₜ] + v[tagₜ₋₁, tagₜ]). Viterbi finds the likeliest.
    const attributes = this.#parts.describe(tokens); // [N, A], such as "left=his" (features.ts)
    const tags = crf.bestPath(attributes), chances = crf.marginals(attributes); // [N] and [N, 2]

    const steps = tokens.map((token, t): IhsStep => {
      const candidate = tags[t] === CAND, chance = Math.min(chances[t]![CAND]!, 1);
      const variants = lexicon.variants(token); // [V], each with its votes, the commonest first
      const step = { token, attributes: attributes[t]!, candidate, chance, variants, corrections: [] };
      if (isPlaceholder(token, convention)) return step;
      // 2. Replace. A CAND takes its first variant: confidence = P(CAND) · that variant's votes / all the votes.
      const [variant, votes = 0] = candidate ? variants[0] ?? [] : [], isReplaced = variant !== undefined;
      const confidence = isReplaced ? chance * votes / sum(variants.map(([, count]) => count)) : 1;
      // 3. Respell, replaced or not, as Americans do: colour becomes color.
      const label = inAmerican(variant ?? fold(token, convention.case), stored.spellings, convention);
      const verdict = { label, confidence, source: isReplaced ? "ihs lexicon" : "ihs spelling" };
      return isChange(token, label, convention.case) ? { ...step, verdict } : step;
    });

    // 4. Did you mean? For a word in no list, an SVM ranks "no correction" and similar words by six features x[r]
    //    (did_you_mean.ts): confidence = softmax(sharpness · w·x[r], plus a head start for "no correction").
    const labels = steps.map(({ token, verdict }) => verdict?.label ?? token);
    steps.forEach((step, t) => {
      if (step.verdict || step.variants.length > 0) return;
      step.corrections = this.#parts.rankCorrections(step.token, ...neighbours(labels, t)); // [R]
      const [best] = step.corrections, isSure = best && best.confidence >= stored.didYouMean!.threshold;
      if (!isSure || best.word === step.token.toLowerCase()) return;
      const label = withInitialOf(step.token, best.word, convention);
      step.verdict = { label, confidence: best.confidence, source: "ihs did-you-mean" };
    });
    return steps;
  }

  /** For each document, its edits in order. */
  propose(documents: readonly Document[]): Promise<Edit[][]> {
    const verdictsOf = (tokens: readonly string[]) => this.explain(tokens).map((step) => step.verdict);
    return Promise.resolve(
      documents.map(({ tokens }) => editsOf(tokens, verdictsOf(tokens), this.convention.case)),
    );
  }

  /** All that a saved model holds. */
  state(): Promise<IhsState> {
    return Promise.resolve(this.stored);
  }
}
