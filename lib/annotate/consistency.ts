/** Finding, and mending, one term labelled in several ways. */
import { commonest, countOf, sum } from "../base/collections.ts";
import { fold, inferCase } from "../data/convention.ts";
import type { LabelledDocument } from "../data/document.ts";
import { countLabels } from "../data/label_counts.ts";
import { labelsAfter } from "../normalise/text_edit.ts";
import { isEnglish } from "../spelling/english.ts";
import { hasLetter } from "../text/token_kinds.ts";
import type { Rewrite } from "./rewrites.ts";

/** One token with several labels, or one term that the labels spell in several ways. Context may justify either. */
export interface Inconsistency {
  /** Which of the two it is. */
  kind: "token" | "spelling";
  /** The token or the term. */
  term: string;
  /** Commonest first. */
  labels: [label: string, count: number][];
}

/** The inconsistencies that touch most labels come first. */
export function findInconsistencies(documents: readonly LabelledDocument[]): Inconsistency[] {
  const letterCase = inferCase(documents), counts = countLabels(documents, letterCase);
  const tokens = [...counts].flatMap(([term, labels]): Inconsistency[] => {
    // A word that is sometimes half of a split word, or doubled, is nothing to review.
    const whole = commonest(labels).filter(([label]) =>
      label !== "" && !(isEnglish(term) && label.startsWith(term) && label !== term && term.length > 2)
    );
    return whole.length > 1 ? [{ kind: "token", term, labels: whole }] : [];
  });

  const kept = documents.map(({ labels }) => labels.filter(Boolean).map((label) => fold(label, letterCase)));
  const joined = (label: string): string => label.replace(/[ -]/g, ""),
    singles = kept.flat().filter(hasLetter);
  // Two labels in a row may spell a term too, but "a round" is no spelling of "around".
  const terms = new Set(singles.filter((label) => /[ -]/.test(label) || !isEnglish(label)).map(joined));
  const pairs = kept.flatMap((labels) => labels.slice(1).map((label, i) => `${labels[i]} ${label}`))
    .filter((pair) => terms.has(joined(pair)) && pair.split(" ").every(hasLetter));
  const spellings = [
    ...Map.groupBy(commonest(countOf([...singles, ...pairs])), ([label]) => joined(label)).values(),
  ]
    .flatMap((labels): Inconsistency[] =>
      labels.length > 1 ? [{ kind: "spelling", term: labels[0]![0], labels }] : []
    );

  const minority = ({ labels }: Inconsistency): number => sum(labels.slice(1).map(([, count]) => count));
  return [...spellings, ...tokens].sort((a, b) => minority(b) - minority(a));
}

/** Applies each rewrite in turn to a document's labels. One that spans several labels merges them leftwards. */
export function substitute(document: LabelledDocument, rewrites: readonly Rewrite[]): LabelledDocument {
  const labels = [...document.labels];
  for (const { pattern, replacement } of rewrites) {
    const filled = labels.flatMap((label, i) => label ? i : []),
      text = filled.map((i) => labels[i]).join(" ");
    const edits = [...text.matchAll(pattern)].filter(([found]) => found !== "").map((
      { 0: found, index },
    ) => ({
      start: index,
      end: index + found.length,
      to: found.replace(new RegExp(pattern, "i"), replacement),
    })).filter(({ start, end, to }) => to !== text.slice(start, end));
    let end = -1;
    const spans = filled.map((i) => ({ start: end + 1, end: end += 1 + labels[i]!.length }));
    labelsAfter(text, spans, edits).forEach((label, i) => labels[filled[i]!] = label.replace(/ +/g, " "));
  }
  return { tokens: document.tokens, labels };
}
