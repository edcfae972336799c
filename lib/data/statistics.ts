import { commonest, countOf } from "../base/collections.ts";
import { fold, inferCase, isChange, type LetterCase } from "./convention.ts";
import { type LabelledDocument, pairsOf } from "./document.ts";

/** The size of a set of documents. */
export interface Statistics {
  /** How many there are. */
  documents: number;
  /** In all of them together. */
  tokens: number;
  /** Tokens that differ, by the dataset's letter case. */
  distinctTokens: number;
  /** Tokens whose label is something else. */
  changes: number;
  /** Tokens whose label is empty. */
  deletions: number;
  /** In tokens. */
  longestDocument: number;
}

/** The size of a set of documents, and how much of it changes. */
export function statisticsOf(
  documents: readonly LabelledDocument[],
  letterCase: LetterCase = inferCase(documents),
): Statistics {
  const pairs = pairsOf(documents);
  return {
    documents: documents.length,
    tokens: pairs.length,
    distinctTokens: new Set(pairs.map(([token]) => fold(token, letterCase))).size,
    changes: pairs.filter(([token, label]) => isChange(token, label, letterCase)).length,
    deletions: pairs.filter(([, label]) => label === "").length,
    longestDocument: documents.reduce((longest, { tokens }) => Math.max(longest, tokens.length), 0),
  };
}

/**
 * The changes that occur most often, commonest first.
 *
 * ```ts
 * console.log(commonestChanges((await loadDataset("sample")).train, 3));
 * ```
 */
export function commonestChanges(
  documents: readonly LabelledDocument[],
  limit = 10,
): { token: string; label: string; count: number }[] {
  const letterCase = inferCase(documents);
  const changes = pairsOf(documents).filter(([token, label]) => isChange(token, label, letterCase));
  return commonest(countOf(changes.map((pair) => fold(pair.join("\t"), letterCase))), limit).map(
    ([key, count]) => {
      const [token = "", label = ""] = key.split("\t");
      return { token, label, count };
    },
  );
}
