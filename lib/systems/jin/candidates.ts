/** Jin's candidates for a token, from the training documents alone. */
import { commonest, sum } from "../../base/collections.ts";
import { fold, type LetterCase } from "../../data/convention.ts";
import { shortenRepeats } from "../../spelling/keys.ts";
import { splits } from "../../spelling/splits.ts";
import { SimilarityIndex } from "./similarity.ts";

/** For each folded token, how often it had each folded label. */
export type JinCounts = Map<string, Map<string, number>>;

/** A label that a token may take. */
export interface Rival {
  /** The token, in lower case unless labels are cased. */
  token: string;
  /** What it would become. */
  label: string;
  /** Where the label came from. */
  source: "token" | "training" | "split" | "similar";
  /** How often training has the token. */
  support: number;
  /** How often training gives it this label. */
  given: number;
}

/** A longer token is neither split nor compared with the training words. */
const LONGEST_SEARCHED = 60;

export class JinCandidates {
  /** How often each word stands in a label. */
  readonly #canonical = new Map<string, number>();
  readonly #total: number;
  readonly #similar: SimilarityIndex;

  constructor(private readonly counts: JinCounts, private readonly letterCase: LetterCase) {
    for (const [label, count] of counts.values().flatMap((labels) => labels)) {
      for (const word of label.split(" ").filter((word) => /^\p{L}[\p{L}\p{M}']*$/u.test(word))) {
        this.#canonical.set(word, (this.#canonical.get(word) ?? 0) + count);
      }
    }
    this.#total = sum(this.#canonical.values());
    this.#similar = new SimilarityIndex(commonest(this.#canonical).map(([word]) => word));
  }

  /** The token itself comes first. */
  of(written: string): Rival[] {
    const token = fold(written, this.letterCase), seen = this.counts.get(token) ?? new Map<string, number>();
    const sources = new Map<string, Rival["source"]>([[token, "token"]]);
    for (const label of seen.keys()) sources.getOrInsert(label, "training");
    if (!this.#canonical.has(token) && token.length <= LONGEST_SEARCHED && /^\p{L}/u.test(token)) {
      const logChance = (piece: string): number => Math.log((this.#canonical.get(piece) ?? 0) / this.#total);
      for (const pieces of splits(token, logChance, 1)) sources.getOrInsert(pieces.join(" "), "split");
      const nearest = shortenRepeats(token) !== token && this.#similar.nearest(token);
      if (nearest) sources.getOrInsert(nearest, "similar");
    }
    const support = sum(seen.values());
    return Array.from(
      sources,
      ([label, source]) => ({ token, label, source, support, given: seen.get(label) ?? 0 }),
    );
  }
}
