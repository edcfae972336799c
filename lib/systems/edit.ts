import { isChange, type LetterCase } from "../data/convention.ts";

/** A proposal to replace a span of tokens. It is applied whole or not at all. */
export interface Edit {
  /** The first token. */
  readonly start: number;
  /** One past the last token. */
  readonly end: number;
  /** Empty for a deletion, and with spaces for a split. */
  readonly replacement: string;
  /** From 0 to 1. */
  readonly confidence: number;
  /** What proposed it, such as `word-gru` or `dictionary`. */
  readonly source: string;
}

/** What a tagger says of one token. */
export interface Verdict {
  /** The token's right form. */
  readonly label: string;
  /** From 0 to 1. */
  readonly confidence: number;
  /** The name of what gave the label. */
  readonly source: string;
}

/** The labels that edits imply: a span's first token takes the replacement, and the others are merged into it. */
export function labelsOf(tokens: readonly string[], edits: readonly Edit[]): string[] {
  const labels = [...tokens];
  for (const { start, end, replacement } of edits) {
    labels.fill("", start, end);
    labels[start] = replacement;
  }
  return labels;
}

/**
 * Groups a tagger's verdicts into edits. A deletion straight after a change joins it as a merge, which is as sure as
 * its least sure part. A token with no verdict stays.
 */
export function editsOf(
  tokens: readonly string[],
  verdicts: readonly (Verdict | undefined)[],
  letterCase: LetterCase,
): Edit[] {
  const edits: Edit[] = [];
  verdicts.forEach((verdict, i) => {
    if (!verdict || !isChange(tokens[i]!, verdict.label, letterCase)) return;
    const { label, confidence, source } = verdict, last = edits.at(-1);
    if (label === "" && last?.end === i) {
      edits[edits.length - 1] = { ...last, end: i + 1, confidence: Math.min(last.confidence, confidence) };
    } else {
      edits.push({ start: i, end: i + 1, replacement: label, confidence, source });
    }
  });
  return edits;
}
