import { commonest } from "../../base/collections.ts";
import { fold, type LetterCase } from "../../data/convention.ts";
import type { LabelledDocument } from "../../data/document.ts";
import { countLabels } from "../../data/label_counts.ts";
import type { Pair } from "../../files/lists.ts";

/** For each folded token, how many votes each of its variants has. A token is never its own variant. */
export type VariantCounts = Map<string, Map<string, number>>;

/** Gives each pair of each list one vote. A later list, such as the user's, comes first and so wins a tie. */
export function countPairs(lists: readonly (readonly Pair[])[], letterCase: LetterCase): VariantCounts {
  const counts: VariantCounts = new Map();
  for (const [from, to] of lists.toReversed().flat()) {
    const token = fold(from, letterCase), variant = fold(to, letterCase);
    if (token === variant) continue;
    const variants = counts.getOrInsertComputed(token, () => new Map());
    variants.set(variant, (variants.get(variant) ?? 0) + 1);
  }
  return counts;
}

/** Gives each change in the documents one vote. */
export function countChanges(documents: readonly LabelledDocument[], letterCase: LetterCase): VariantCounts {
  const counts = countLabels(documents, letterCase);
  for (const [token, labels] of counts) {
    labels.delete(token);
    if (labels.size === 0) counts.delete(token);
  }
  return counts;
}

/** Each token with each of its variants. */
export function pairsIn(counts: VariantCounts): Pair[] {
  return [...counts].flatMap(([token, variants]) => Array.from(variants.keys(), (to): Pair => [token, to]));
}

/** IHS_RD's normalisation lexicon: what each token was changed to in training, and in lists of pairs. */
export class NormalisationLexicon {
  /** From the votes of training and of the lists. */
  constructor(
    readonly trained: VariantCounts,
    readonly listed: VariantCounts,
    private readonly letterCase: LetterCase,
  ) {}

  /** Whether a token has any variant. */
  has(token: string): boolean {
    const key = fold(token, this.letterCase);
    return this.trained.has(key) || this.listed.has(key);
  }

  /** A token's variants with their votes, the commonest first. Training wins a tie. */
  variants(token: string): [variant: string, votes: number][] {
    const key = fold(token, this.letterCase), votes = new Map(this.trained.get(key));
    for (const [variant, count] of this.listed.get(key) ?? []) {
      votes.set(variant, (votes.get(variant) ?? 0) + count);
    }
    return commonest(votes);
  }
}
