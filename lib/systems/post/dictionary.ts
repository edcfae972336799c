/** Dictionary normalisation, from section 5.4 of the paper. */
import { sum } from "../../base/collections.ts";
import { fold, type LetterCase } from "../../data/convention.ts";
import type { Document, LabelledDocument } from "../../data/document.ts";
import { countLabels } from "../../data/label_counts.ts";
import { type Edit, editsOf, type Verdict } from "../edit.ts";
import { Normaliser } from "../normaliser.ts";

/** The tokens with exactly one label in training, unchanged ones included: that label, and how often it was seen. */
export type Dictionary = Map<string, [label: string, count: number]>;

/** The tokens that have exactly one label in these documents, unchanged ones included. */
export function buildDictionary(documents: readonly LabelledDocument[], letterCase: LetterCase): Dictionary {
  const dictionary: Dictionary = new Map();
  for (const [token, labels] of countLabels(documents, letterCase)) {
    if (labels.size === 1) dictionary.set(token, [[...labels.keys()][0]!, sum(labels.values())]);
  }
  return dictionary;
}

class WithDictionary extends Normaliser {
  constructor(private readonly base: Normaliser, private readonly dictionary: Dictionary) {
    super(base.convention);
  }

  async propose(documents: readonly Document[]): Promise<Edit[][]> {
    const proposed = await this.base.propose(documents);
    return documents.map(({ tokens }, d) => this.overrule(tokens, proposed[d]!));
  }

  private overrule(tokens: readonly string[], edits: readonly Edit[]): Edit[] {
    const verdicts = tokens.map((token): Verdict | undefined => {
      const entry = this.dictionary.get(fold(token, this.convention.case));
      // Laplace's rule of succession: a pair seen once is less sure than one seen often.
      return entry && { label: entry[0], confidence: (entry[1] + 1) / (entry[1] + 2), source: "dictionary" };
    });
    for (const { start, end, replacement, confidence, source } of edits) {
      const parts = tokens.slice(start, end).map((_, i) => ({
        label: i ? "" : replacement,
        confidence,
        source,
      }));
      // A merge that the dictionary contradicts anywhere is dropped whole.
      if (parts.some(({ label }, i) => (verdicts[start + i]?.label ?? label) !== label)) continue;
      parts.forEach((part, i) => verdicts[start + i] ??= part);
    }
    return editsOf(tokens, verdicts, this.convention.case);
  }
}

/**
 * Wraps a normaliser so that a token with only one label in the training documents always takes that label.
 *
 * ```ts
 * const sample = await loadDataset("sample");
 * const model = await trainModel(sample, { system: "jin", preset: "quick" });
 * console.log(await withDictionary(model, sample.train).predict([{ tokens: ["ee", "fell"] }]));
 * ```
 */
export function withDictionary(
  base: Normaliser,
  training: readonly LabelledDocument[] | Dictionary,
): Normaliser {
  const dictionary = training instanceof Map ? training : buildDictionary(training, base.convention.case);
  return new WithDictionary(base, dictionary);
}
