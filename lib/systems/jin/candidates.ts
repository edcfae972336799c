/** Jin's candidates for a token, from the training documents alone, and the features that the forest ranks them by. */
import { commonest, sum } from "../../base/collections.ts";
import { fold, type LetterCase } from "../../data/convention.ts";
import { shortenRepeats } from "../../spelling/keys.ts";
import { splits } from "../../spelling/splits.ts";
import { jaccardSimilarity, SimilarityIndex } from "./similarity.ts";

/** For each folded token, how often it had each folded label. */
export type LabelCounts = Map<string, Map<string, number>>;

export interface JinCandidate {
  label: string;
  source: "token" | "training" | "split" | "similar";
  /** Support, confidence, similarity, the two lengths and their difference; then any part-of-speech features. */
  features: number[];
}

/** A longer token is neither split nor compared with the training words. */
const LONGEST_SEARCHED = 60;

export class JinCandidates {
  /** How often each word stands in a label. */
  readonly #canonical = new Map<string, number>();
  readonly #total: number;
  readonly #similar: SimilarityIndex;

  constructor(private readonly counts: LabelCounts, private readonly letterCase: LetterCase) {
    for (const [label, count] of counts.values().flatMap((labels) => labels)) {
      for (const word of label.split(" ").filter((word) => /^\p{L}[\p{L}\p{M}']*$/u.test(word))) {
        this.#canonical.set(word, (this.#canonical.get(word) ?? 0) + count);
      }
    }
    this.#total = sum(this.#canonical.values());
    this.#similar = new SimilarityIndex(commonest(this.#canonical).map(([word]) => word));
  }

  /** The token itself comes first. */
  of(written: string): JinCandidate[] {
    const token = fold(written, this.letterCase), seen = this.counts.get(token) ?? new Map<string, number>();
    const sources = new Map<string, JinCandidate["source"]>([[token, "token"]]);
    for (const label of seen.keys()) sources.getOrInsert(label, "training");
    if (!this.#canonical.has(token) && token.length <= LONGEST_SEARCHED && /^\p{L}/u.test(token)) {
      const logChance = (piece: string): number => Math.log((this.#canonical.get(piece) ?? 0) / this.#total);
      for (const pieces of splits(token, logChance, 1)) sources.getOrInsert(pieces.join(" "), "split");
      const nearest = shortenRepeats(token) !== token && this.#similar.nearest(token);
      if (nearest) sources.getOrInsert(nearest, "similar");
    }
    const support = sum(seen.values());
    return Array.from(sources, ([label, source]) => ({
      label,
      source,
      features: [
        support,
        (seen.get(label) ?? 0) / Math.max(support, 1),
        label === token ? 1 : jaccardSimilarity(token, label),
        token.length,
        label.length,
        label.length - token.length,
      ],
    }));
  }
}
