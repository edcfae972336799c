/** Jin's system (2015), which won the shared task: candidates from the training data, chosen by a random forest. */
import { sum } from "../../base/collections.ts";
import type { Convention } from "../../data/convention.ts";
import type { Document } from "../../data/document.ts";
import { type Forest, forestSum } from "../../learn/forest.ts";
import { Ngrams, type NgramTable } from "../../learn/ngrams.ts";
import { type Edit, editsOf, type Verdict } from "../edit.ts";
import { TrainedNormaliser } from "../normaliser.ts";
import { JinCandidates, type JinCounts } from "./candidates.ts";
import { describe, type Describer, type JinCandidate } from "./features.ts";
import { featuresFor, firstReleaseNeeds, type JinNeeds } from "./needs.ts";

/** All that a saved `jin` holds. */
export interface JinState {
  /** The labels of each training token. */
  counts: JinCounts;
  /** Bigrams of parts of speech. Absent without part-of-speech features. */
  tags?: NgramTable;
  /** The trees that vote. */
  forest: Forest;
  /** What it needs of the code. A model of the first release has no such list. */
  needs?: JinNeeds;
}

/** A trained `jin`. */
export class JinNormaliser extends TrainedNormaliser<JinState> {
  readonly #describer: Describer;

  /** Refuses a saved model that needs something that this code lacks, or computes differently. */
  constructor(private readonly stored: JinState, convention: Convention) {
    super(convention);
    this.#describer = {
      features: featuresFor(stored.needs ?? firstReleaseNeeds(stored.tags !== undefined)),
      candidates: new JinCandidates(stored.counts, convention.case),
      convention,
      tags: stored.tags && new Ngrams(stored.tags),
    };
  }

  /** For each token, its candidates with the forest's vote for each, the winner first. The token wins a tie. */
  explain(tokens: readonly string[]): (JinCandidate & { vote: number })[][] {
    return describe(tokens, this.#describer).map((rivals) =>
      rivals.map((rival) => ({
        ...rival,
        vote: forestSum(this.stored.forest, Float32Array.from(rival.features)),
      }))
        .sort((a, b) => b.vote - a.vote)
    );
  }

  /** For each document, its edits in order. */
  propose(documents: readonly Document[]): Promise<Edit[][]> {
    return Promise.resolve(documents.map(({ tokens }) => {
      const verdicts = this.explain(tokens).map((rivals): Verdict | undefined => {
        const best = rivals[0], votes = sum(rivals.map((rival) => rival.vote));
        return best && { label: best.label, confidence: best.vote / Math.max(votes, 1), source: "jin" };
      });
      return editsOf(tokens, verdicts, this.convention.case);
    }));
  }

  /** All that a saved model holds. */
  state(): Promise<JinState> {
    return Promise.resolve(this.stored);
  }
}
