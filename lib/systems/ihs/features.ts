/** What the CRF sees of each token: the features of section 3 of the IHS_RD paper. */
import { type Convention, inputForm } from "../../data/convention.ts";
import type { CanonicalLexicon } from "./canonical.ts";
import type { NormalisationLexicon } from "./lexicon.ts";

/** The rows of the paper's Table 1. Each has the features of the one before. */
export const FEATURE_SETS = ["tokens", "dictionaries", "all"] as const;
export type FeatureSet = typeof FEATURE_SETS[number];

export interface FeatureSources {
  features: FeatureSet;
  lexicon: NormalisationLexicon;
  canonical: CanonicalLexicon;
  convention: Convention;
}

/** Lengths and counts of vowels above this are one value. */
const MOST_COUNTED = 12;

/** Whether the shared task's guidelines let a token change: letters, digits, and apostrophes between them. */
export function isAlphanumeric(token: string): boolean {
  return /^[\p{L}\p{M}\p{N}]+(?:['’][\p{L}\p{M}\p{N}]+)*$/u.test(token);
}

/** For each token, its features as `name=value`. */
export function crfAttributes(
  tokens: readonly string[],
  { features, lexicon, canonical, convention }: FeatureSources,
): string[][] {
  const forms = tokens.map((token) => inputForm(token, convention));
  return tokens.map((token, i) => {
    const attributes = [
      `token=${forms[i]}`,
      `left=${forms[i - 1] ?? ""}`,
      `right=${forms[i + 1] ?? ""}`,
      `alphanumeric=${isAlphanumeric(token)}`,
    ];
    if (features === "tokens") return attributes;
    const word = token.toLowerCase();
    attributes.push(`lexicon=${lexicon.has(token)}`, `canonical=${canonical.has(word)}`);
    if (features === "dictionaries") return attributes;
    const length = Math.min(word.length, MOST_COUNTED);
    const vowels = Math.min(word.normalize("NFD").match(/[aeiou]/g)?.length ?? 0, MOST_COUNTED);
    return [
      ...attributes,
      `length=${length}`,
      `vowels=${vowels}`,
      `length,vowels=${length},${vowels}`,
      `near=${canonical.isNear(word)}`,
    ];
  });
}
