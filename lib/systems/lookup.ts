import { commonest, sum } from "../base/collections.ts";
import { type Convention, fold } from "../data/convention.ts";
import type { Document } from "../data/document.ts";
import { countLabels } from "../data/label_counts.ts";
import { type Edit, editsOf, type Verdict } from "./edit.ts";
import { TrainedNormaliser } from "./normaliser.ts";
import type { System } from "./system.ts";

/** The tokens that change, each with its commonest label and that label's share. */
type Replacements = Map<string, Verdict>;

class LookupNormaliser extends TrainedNormaliser<Replacements> {
  constructor(private readonly replacements: Replacements, convention: Convention) {
    super(convention);
  }

  propose(documents: readonly Document[]): Promise<Edit[][]> {
    const letterCase = this.convention.case;
    return Promise.resolve(
      documents.map(({ tokens }) =>
        editsOf(tokens, tokens.map((token) => this.replacements.get(fold(token, letterCase))), letterCase)
      ),
    );
  }

  state(): Promise<Replacements> {
    return Promise.resolve(this.replacements);
  }
}

/** The baseline: each token takes its commonest label in training, the earliest of them in a tie. */
export const lookup: System<Record<string, never>, Replacements> = {
  name: "lookup",
  version: 1,
  settings: {},
  train({ documents, convention }) {
    const replacements: Replacements = new Map();
    for (const [token, labels] of countLabels(documents, convention.case)) {
      const [label, count] = commonest(labels)[0]!;
      if (label !== token) {
        replacements.set(token, { label, confidence: count / sum(labels.values()), source: "lookup" });
      }
    }
    return Promise.resolve({ normaliser: new LookupNormaliser(replacements, convention) });
  },
  restore: (replacements, convention) => Promise.resolve(new LookupNormaliser(replacements, convention)),
};
