/** What the trees know of a candidate's surroundings. */
import { sum } from "../../base/collections.ts";
import { type Ngrams, UNSEEN } from "../../learn/ngrams.ts";
import { hasLetter } from "../../text/token_kinds.ts";
import { LISTINGS } from "./background.ts";
import { cuesAt, PLACED_CUES } from "./cues.ts";
import { type Entry, type Option, type Phrase, type Phrases, TEXT_EDGES } from "./entries.ts";
import type { Families } from "./features.ts";
import type { LabelCounts } from "./memory.ts";
import type { Proposer } from "./propose.ts";

/** A document with an entry for each token. */
export interface Page {
  readonly tokens: readonly string[];
  readonly entries: readonly Entry[];
  /** Among its words, the shares that are in some vocabulary, that training changes, and that have a capital. */
  readonly known: number;
  readonly noisy: number;
  readonly capitalised: number;
}

export function pageOf(tokens: readonly string[], entries: readonly Entry[]): Page {
  let words = 0, known = 0, noisy = 0, capitalised = 0;
  entries.forEach(({ shape, listing, changeRate, corrected, corpus, text }, i) => {
    if (shape !== "a") return;
    words++;
    known += +(listing === LISTINGS.word && text.length > 2 || corrected.rarest > 3 && corpus.rarest > 100 ||
      changeRate > 0.5);
    noisy += Math.max(changeRate, 0);
    capitalised += +(tokens[i] !== text);
  });
  const share = (count: number): number => count / (words + 1);
  return { tokens, entries, known: share(known + 0.5), noisy: share(noisy), capitalised: share(capitalised) };
}

/** The tokens from `start` up to `end`, which `entry` describes. */
export interface Place {
  readonly page: Page;
  readonly start: number;
  readonly end: number;
  readonly entry: Entry;
  readonly before?: Entry;
  readonly after?: Entry;
  /** The labels that the token had beside each cue that is here. */
  readonly cues: readonly (LabelCounts | undefined)[];
}

export function placeOf(page: Page, start: number, end: number, entry: Entry): Place {
  const { entries } = page, table = entry.cues;
  const cues = table ? cuesAt(entries, start).map((cue) => table.get(cue)) : [];
  return {
    page,
    start,
    end,
    entry,
    before: start > 0 ? entries[start - 1] : undefined,
    after: entries[end],
    cues,
  };
}

export type PlaceFeature = (place: Place) => number;

/** 0 with no capital, 1 with a first one, 2 all in capitals, 3 otherwise, and -1 with no letter. */
export function caseOf(token = ""): number {
  if (!hasLetter(token)) return -1;
  if (token === token.toLowerCase()) return 0;
  const rest = token.slice(1);
  return rest === rest.toLowerCase() ? 1 : token === token.toUpperCase() ? 2 : 3;
}

/** Sorts a neighbour into: the text's edge, a tag, punctuation, a number, a mixture, a word. */
function kindOf(entry?: Entry): number {
  if (!entry) return 0;
  return entry.gram.startsWith("<")
    ? 1
    : entry.bare === ""
    ? 2
    : entry.shape === "a"
    ? 5
    : entry.shape.includes("a")
    ? 4
    : 3;
}

function neighbourFeatures(
  side: string,
  pick: (place: Place) => Entry | undefined,
): Record<string, PlaceFeature> {
  return {
    [`kind ${side}`]: (place) => kindOf(pick(place)),
    [`length ${side}`]: (place) => pick(place)?.text.length ?? 0,
    [`listed ${side}`]: (place) => pick(place)?.listing ?? -1,
    [`change rate ${side}`]: (place) => pick(place)?.changeRate ?? -2,

    [`count ${side}`]: (place) => {
      const entry = pick(place);
      return entry ? entry.corpus.rarest + entry.corrected.rarest : -1;
    },
  };
}

/** The same for every candidate of a place. */
export const PLACE_FEATURES: Families<PlaceFeature> = {
  similarity: {
    "tokens replaced": ({ start, end }) => end - start,
    "letter case": ({ page, start }) => caseOf(page.tokens[start]),
  },
  context: {
    "tokens before": ({ start }) => Math.min(start, 8),
    "tokens after": ({ page, end }) => Math.min(page.tokens.length - end, 8),
    "known words": ({ page }) => page.known,
    "noisy words": ({ page }) => page.noisy,
    "capitalised words": ({ page }) => page.capitalised,
    "case before": ({ page, start }) => start > 0 ? caseOf(page.tokens[start - 1]) : -1,
    "case after": ({ page, end }) => caseOf(page.tokens[end]),
    "doubled": ({ entry, before }) => +(before?.text === entry.text),
    ...neighbourFeatures("before", ({ before }) => before),
    ...neighbourFeatures("after", ({ after }) => after),
    ...neighbourFeatures(
      "of first token",
      ({ page, start, end }) => end - start > 1 ? page.entries[start] : undefined,
    ),
    ...neighbourFeatures(
      "of last token",
      ({ page, start, end }) => end - start > 1 ? page.entries[end - 1] : undefined,
    ),
  },
};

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
