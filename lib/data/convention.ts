import { hasCapital, tagKind } from "../text/token_kinds.ts";
import { type LabelledDocument, pairsOf } from "./document.ts";

/** Labels are all in lower case, or keep their capitals. */
export const LETTER_CASES = ["lower", "cased"] as const;
/** Under `lower` a difference of case alone is no change; under `cased` it is one. */
export type LetterCase = typeof LETTER_CASES[number];

/** How a dataset was labelled. A model stores its training set's convention, and applies it when it predicts. */
export interface Convention {
  /** Whether the labels keep capitals. */
  readonly case: LetterCase;
  /** Mentions, hashtags and links are left alone, and a network reads each kind as one placeholder. */
  readonly placeholders: boolean;
}

/** Documents are `lower` when fewer than 1 label in 1,000 has a capital. */
export function inferCase(documents: readonly LabelledDocument[]): LetterCase {
  const labels = documents.flatMap((document) => document.labels);
  return labels.filter(hasCapital).length * 1000 < labels.length ? "lower" : "cased";
}

/** Reads the convention off labelled documents. Tags become placeholders unless over 1 in 100 of them change. */
export function inferConvention(
  documents: readonly LabelledDocument[],
  letterCase: LetterCase = inferCase(documents),
): Convention {
  const tags = pairsOf(documents).filter(([token]) => tagKind(token));
  const changed = tags.filter(([token, label]) => isChange(token, label, letterCase));
  return { case: letterCase, placeholders: changed.length * 100 <= tags.length };
}

/** The form in which a token or label is compared. */
export function fold(text: string, letterCase: LetterCase): string {
  return letterCase === "lower" ? text.toLowerCase() : text;
}

export function isChange(token: string, label: string, letterCase: LetterCase): boolean {
  return fold(token, letterCase) !== fold(label, letterCase);
}

/** Whether the convention forbids changing this token. */
export function isPlaceholder(token: string, convention: Convention): boolean {
  return convention.placeholders && tagKind(token) !== undefined;
}

/** A token as a network reads it: folded, or replaced by `<mention>`, `<hashtag>` or `<url>`. */
export function inputForm(token: string, convention: Convention): string {
  return isPlaceholder(token, convention) ? `<${tagKind(token)}>` : fold(token, convention.case);
}
