/** A check of word vectors that needs no tagger: is a misspelling near its correct form? */
import { mean } from "../../base/collections.ts";
import { type LabelledDocument, pairsOf } from "../../data/document.ts";
import type { VectorTable } from "./table.ts";

/** How near the vectors put misspellings to their right forms. */
export interface CorrectionRanks {
  /** Each distinct change of one word for another, with the place of the label among the token's neighbours, from 1. */
  pairs: { token: string; label: string; rank: number }[];
  /** The mean of 1 / rank: 1 when every correct form is the nearest word. */
  meanReciprocalRank: number;
}

/** Ranks the documents' changes, lower-cased, whose token and label are both words of the table. */
export function correctionRanks(table: VectorTable, documents: readonly LabelledDocument[]): CorrectionRanks {
  const changes = pairsOf(documents).map(([token, label]) => ({
    token: token.toLowerCase(),
    label: label.toLowerCase(),
  }))
    .filter(({ token, label }) => token !== label && table.has(token) && table.has(label));
  const pairs = [...Map.groupBy(changes, ({ token }) => token)].flatMap(([token, ofToken]) => {
    const near = table.neighbours(token, Infinity).map(({ word }) => word);
    return [...new Set(ofToken.map(({ label }) => label))]
      .map((label) => ({ token, label, rank: near.indexOf(label) + 1 || table.words.length }));
  });
  return { pairs, meanReciprocalRank: mean(pairs.map(({ rank }) => 1 / rank)) };
}
