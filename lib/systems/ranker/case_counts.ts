/** What training shows of how labels are written: with which capitals, beside which cues. */
import type { LabelledDocument } from "../../data/document.ts";
import { hasLetter } from "../../text/token_kinds.ts";
import { gramOf } from "./background.ts";
import { caseOf } from "./context.ts";
import { addCount, type Span, spansOf, wordsOf } from "./memory.ts";

/** For each cue, how often it went with each written form or kind of case. */
export type CaseCounts = Map<string, Map<string, number>>;

export function opensSentence(tokens: readonly string[], i: number): boolean {
  return i === 0 || /^[.!?]+$/.test(tokens[i - 1]!);
}

/**
 * The cues to a lower-case label's kind of case. Each gives a key among a saved model's counts, whose first digit says
 * which cue it is.
 */
export const CASE_CUES = {
  "token": (tokens, { start, label }) => `0${tokens[start]} ${label}`,
  "word": (tokens, { start, label }) => `1${label} ${+opensSentence(tokens, start)}`,
  "ending": (tokens, { start, label }) => `2${label.slice(-3)} ${+opensSentence(tokens, start)}`,
  "before": (tokens, { start }) =>
    `3${gramOf(tokens[start - 1]?.toLowerCase() ?? "")} ${caseOf(tokens[start])}`,
  "after": (tokens, { start, end }) =>
    `4${gramOf(tokens[end]?.toLowerCase() ?? "")} ${caseOf(tokens[start])}`,
  "pair before": (tokens, { start, label }) => `5${tokens[start - 1]?.toLowerCase()} ${label}`,
  "pair after": (tokens, { end, label }) => `6${label} ${tokens[end]?.toLowerCase()}`,
} satisfies Record<string, (tokens: readonly string[], span: Span) => string>;
export type CaseCue = keyof typeof CASE_CUES;

/** The keys of the written forms of a whole label, and of one word inside a sentence. */
export const labelKey = (label: string): string => `=${label}`;
export const wordKey = (word: string): string => ` ${word}`;

export function countCases(documents: readonly LabelledDocument[]): CaseCounts {
  const counts: CaseCounts = new Map();
  for (const document of documents) {
    for (const { start, end, label: written } of spansOf(document).filter(({ label }) => hasLetter(label))) {
      const { tokens } = document, label = written.toLowerCase();
      for (const keyOf of Object.values(CASE_CUES)) {
        addCount(counts, keyOf(tokens, { start, end, label }), String(caseOf(written)));
      }
      addCount(counts, labelKey(label), written);
      wordsOf(written).forEach((word, i) => {
        if (i > 0 || !opensSentence(tokens, start)) addCount(counts, wordKey(word.toLowerCase()), word);
      });
    }
  }
  return counts;
}
