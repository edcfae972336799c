import { fold, type LetterCase } from "./convention.ts";
import { type LabelledDocument, pairsOf } from "./document.ts";

/**
 * For each folded token, how often it had each folded label, in order of first occurrence.
 *
 * ```ts
 * const gold = [{ tokens: ["ee", "fell"], labels: ["employee", "fell"] }];
 * console.assert(countLabels(gold, "lower").get("ee")?.get("employee") === 1);
 * ```
 */
export function countLabels(
  documents: readonly LabelledDocument[],
  letterCase: LetterCase,
): Map<string, Map<string, number>> {
  const counts = new Map<string, Map<string, number>>();
  for (const [token, text] of pairsOf(documents)) {
    const labels = counts.getOrInsertComputed(fold(token, letterCase), () => new Map());
    const label = fold(text, letterCase);
    labels.set(label, (labels.get(label) ?? 0) + 1);
  }
  return counts;
}
