/** How well each candidate fits its place: by the language models, and by the cues that its token had in training. */
import { sum } from "../../base/collections.ts";
import { type Ngrams, UNSEEN } from "../../learn/ngrams.ts";
import type { Place } from "./context.ts";
import { PLACED_CUES } from "./cues.ts";
import { type Entry, type Option, type Phrase, type Phrases, TEXT_EDGES } from "./entries.ts";
import type { Families } from "./features.ts";
import type { Proposer } from "./propose.ts";

/** How some words sit between their neighbours in one language model. */
interface Fit {
  left: number;
  right: number;
  logChance: number;
}

/** A candidate at a place. Each `logChance` is less that of the tokens as they stand. */
export interface Fitted {
  readonly option: Option;
  readonly corpus: Fit;
  readonly corrected: Fit;
  /** For each cue, how much likelier it makes the candidate, as a logarithm. */
  readonly evidence: readonly number[];
}

function fitOf({ first, last, inner }: Phrase, before: Phrase, after: Phrase, model: Ngrams): Fit {
  const join = (a: number, b: number): [association: number, logChance: number] => {
    const pairs = model.pairCount(a, b);
    return [model.association(a, b, pairs), model.logChance(a, b, pairs)];
  };
  const next = after.first ?? UNSEEN;
  const [left, into] = join(before.last ?? UNSEEN, first ?? next);
  const [right, outOf] = last === undefined ? [left, 0] : join(last, next);
  return { left, right, logChance: into + inner + outOf };
}

export function fitOptions(
  { entry, before, after, cues }: Place,
  { background, memory }: Proposer,
): Fitted[] {
  const left = before?.usual ?? TEXT_EDGES, right = after?.usual ?? TEXT_EDGES;
  const fits = (phrases: Phrases): [Fit, Fit] => [
    fitOf(phrases.corpus, left.corpus, right.corpus, background.corpus),
    fitOf(phrases.corrected, left.corrected, right.corrected, memory.corrected),
  ];
  const standing = fits(entry), totals = cues.map((counts) => counts ? sum(counts.values()) : 0);
  const inCorpus = standing[0].logChance, inCorrected = standing[1].logChance;
  return entry.options.map((option) => {
    const [corpus, corrected] = option.text === entry.text ? standing : fits(option);
    corpus.logChance -= inCorpus;
    corrected.logChance -= inCorrected;
    const prior = (entry.labels?.get(option.text) ?? 0) / entry.seen;
    const evidence = cues.map((counts, i) =>
      counts && prior > 0 ? Math.log(((counts.get(option.text) ?? 0) / prior + 2) / (totals[i]! + 2)) : 0
    );
    return { option, corpus, corrected, evidence };
  });
}

export type FitFeature = (fitted: Fitted, entry: Entry) => number;

export const FIT_FEATURES: Families<FitFeature> = {
  context: {
    "left fit in corpus": ({ corpus }) => corpus.left,
    "right fit in corpus": ({ corpus }) => corpus.right,
    "gain in corpus": ({ corpus }) => corpus.logChance,
    "gain less cost in corpus": ({ corpus, option }) => corpus.logChance - option.cost,
    "left fit in corrected text": ({ corrected }) => corrected.left,
    "right fit in corrected text": ({ corrected }) => corrected.right,
    "gain in corrected text": ({ corrected }) => corrected.logChance,
    "gain less cost in corrected text": ({ corrected, option }) => corrected.logChance - option.cost,
    ...Object.fromEntries(
      PLACED_CUES.map((cue, i): [string, FitFeature] => [cue, ({ evidence }) => evidence[i] ?? 0]),
    ),
    "placed cues": ({ evidence }) =>
      evidence.reduce((total, x, i) => i < PLACED_CUES.length ? total + x : total, 0),
    "words nearby": ({ evidence }) =>
      evidence.reduce((total, x, i) => i < PLACED_CUES.length ? total : total + x, 0),
    "all cues": ({ option, evidence }, { labels, seen }) => {
      const given = labels?.get(option.text);
      return given ? Math.log(given / seen) + evidence.reduce((total, x) => total + x, 0) / 2 : -30;
    },
  },
};
