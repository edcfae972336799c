import { commonest, countOf } from "../../base/collections.ts";
import { type Convention, fold, isPlaceholder } from "../../data/convention.ts";
import { type LabelledDocument, pairsOf } from "../../data/document.ts";
import { editDistance } from "../../text/edit_distance.ts";
import { EditIndex } from "../../spelling/edit_index.ts";

/** The distinct labels of the training documents, commonest first. It does not say which token had which. */
export function knownLabels(documents: readonly LabelledDocument[], convention: Convention): string[] {
  const pairs = pairsOf(documents).filter(([token]) => !isPlaceholder(token, convention));
  return commonest(countOf(pairs.map(([, label]) => fold(label, convention.case)))).map(([label]) => label);
}

/** Snaps a spelling to the nearest of the labels by edit distance. The earliest wins a tie. */
export function conformer(labels: readonly string[]): (spelling: string) => string {
  // Only a spelling that is empty itself deletes its token.
  const words = labels.filter((label) => label !== ""), index = new EditIndex(words), known = new Set(labels);
  return (spelling) => {
    if (known.has(spelling)) return spelling;
    const [near] = index.near(spelling);
    if (near) return near.word;
    let best = spelling, least = Infinity;
    for (const word of words) {
      if (Math.abs(word.length - spelling.length) >= least) continue;
      const distance = editDistance(spelling, word);
      if (distance < least) [best, least] = [word, distance];
    }
    return best;
  };
}
