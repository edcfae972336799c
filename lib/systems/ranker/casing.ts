/** For cased labels, a second choice after the word is settled: how to write it. */
import type { LabelledDocument } from "../../data/document.ts";
import { sum } from "../../base/collections.ts";
import { hasLetter } from "../../text/token_kinds.ts";
import { type Background, gramOf, LISTINGS } from "./background.ts";
import { caseOf, type Page } from "./context.ts";
import { addCount, type LabelCounts, type Span, spansOf, wordsOf } from "./memory.ts";
import type { RowBuffer } from "./rows.ts";

/** For each cue, how often it went with each written form or kind of case. */
export type CaseCounts = Map<string, LabelCounts>;

const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const opensSentence = (tokens: readonly string[], i: number): boolean =>
  i === 0 || /^[.!?]+$/.test(tokens[i - 1]!);

/** The cues to a label's kind of case. */
const CUES: Record<string, (label: string, tokens: readonly string[], span: Span) => string> = {
  "token": (label, tokens, { start }) => `${tokens[start]} ${label}`,
  "word": (label, tokens, { start }) => `${label} ${+opensSentence(tokens, start)}`,
  "ending": (label, tokens, { start }) => `${label.slice(-3)} ${+opensSentence(tokens, start)}`,
  "before": (_, tokens, { start }) =>
    `${gramOf(tokens[start - 1]?.toLowerCase() ?? "")} ${caseOf(tokens[start])}`,
  "after": (_, tokens, { start, end }) =>
    `${gramOf(tokens[end]?.toLowerCase() ?? "")} ${caseOf(tokens[start])}`,
  "pair before": (label, tokens, { start }) => `${tokens[start - 1]?.toLowerCase()} ${label}`,
  "pair after": (label, tokens, { end }) => `${label} ${tokens[end]?.toLowerCase()}`,
};

function cuesOf(tokens: readonly string[], span: Span): string[] {
  const label = span.label.toLowerCase();
  return Object.values(CUES).map((cue, i) => `${i}${cue(label, tokens, span)}`);
}

export function countCases(documents: readonly LabelledDocument[]): CaseCounts {
  const counts: CaseCounts = new Map();
  for (const document of documents) {
    for (const span of spansOf(document).filter(({ label }) => hasLetter(label))) {
      for (const cue of cuesOf(document.tokens, span)) addCount(counts, cue, String(caseOf(span.label)));
      addCount(counts, `=${span.label.toLowerCase()}`, span.label);
      wordsOf(span.label).forEach((word, i) => {
        if (i > 0 || !opensSentence(document.tokens, span.start)) {
          addCount(counts, ` ${word.toLowerCase()}`, word);
        }
      });
    }
  }
  return counts;
}

/** The number of features of a written form. */
export const CASE_FEATURES = 25 + 2 * Object.keys(CUES).length;

export class Caser {
  constructor(readonly counts: CaseCounts, private readonly background: Background) {}

  /** The ways to write a lower-case label, the one nearest to the token first. If there are several, their rows are added. */
  forms(page: Page, span: Span, rows: RowBuffer): string[] {
    const { tokens, entries } = page,
      { start, end, label } = span,
      token = tokens[start]!,
      entry = entries[start]!;
    if (!hasLetter(label) && label !== entry.text) return [label];
    const unchanged = label === entry.text && end - start === 1, whole = this.counts.get(`=${label}`);
    const usual = wordsOf(label).map((word) => this.#usual(word)).join(" ");
    const copied = unchanged
      ? token
      : [label, capitalise(label), label.toUpperCase()][caseOf(token)] ?? label;
    const ways = [copied, label, usual, capitalise(usual), capitalise(label)];
    const forms = [...new Set([...ways, ...whole?.keys() ?? []])];
    if (forms.length === 1) return forms;

    const { corpus, data } = this.background, id = corpus.idOf(label);
    const cues = cuesOf(tokens, span).map((cue) => this.counts.get(cue));
    const shared = [
      +unchanged,
      caseOf(token),
      caseOf(tokens[start - 1]),
      caseOf(tokens[end]),
      Math.min(start, 8),
      +opensSentence(tokens, start),
      Math.min(tokens.length - end, 8),
      page.capitalised,
      page.known,
      label.length,
      wordsOf(label).length,
      (label.match(/[aeiouy]/g)?.length ?? 0) / label.length,
      this.background.listing(id),
      corpus.count(id),
      id < 0 ? -1 : data.capitals[id]!,
      whole ? sum(whole.values()) : 0,
      ...cues.map((counts) => counts ? sum(counts.values()) : 0),
    ];
    for (const form of forms) {
      const kind = caseOf(form), offset = rows.add();
      const share = (counts: LabelCounts | undefined, key: string): number =>
        counts ? (counts.get(key) ?? 0) / sum(counts.values()) : -1;
      const own = [
        kind,
        ...ways.map((way) => +(way === form)),
        share(whole, form),
        share(this.counts.get(` ${label}`), form),
      ];
      const seen = cues[0] ?? cues[1], prior = 3 * (seen ? share(seen, String(kind)) : +(form === copied));
      rows.values.set(
        [prior, ...shared, ...own, ...cues.map((counts) => share(counts, String(kind)))],
        offset,
      );
    }
    return forms;
  }

  /** A word as it is most often written inside a sentence. */
  #usual(word: string): string {
    const listing = this.background.listing(this.background.corpus.idOf(word));
    let best = listing === LISTINGS.acronym
        ? word.toUpperCase()
        : listing === LISTINGS.name
        ? capitalise(word)
        : word,
      most = 0;
    for (const [form, count] of this.counts.get(` ${word}`) ?? []) {
      if (count > most) [best, most] = [form, count];
    }
    return best;
  }
}
