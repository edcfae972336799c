/** What the trees know of a candidate's surroundings. */
import { sum } from "../../base/collections.ts";
import type { Ngrams } from "../../learn/ngrams.ts";
import { hasLetter } from "../../text/token_kinds.ts";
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
    known +=
      +(listing === 2 && text.length > 2 || corrected.rarest > 3 && corpus.rarest > 100 || changeRate > 0.5);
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

export type PlaceFeature = (place: Place, known: Proposer) => number;
export type FitFeature = (option: Option, place: Place, known: Proposer) => number;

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

/** Features from one of the two language models. */
function fitFeatures(
  name: string,
  pick: (phrases: Phrases) => Phrase,
  modelOf: (known: Proposer) => Ngrams,
): Record<string, FitFeature> {
  const left = ({ before }: Place): number => pick(before?.usual ?? TEXT_EDGES).last!;
  const right = ({ after }: Place): number => pick(after?.usual ?? TEXT_EDGES).first!;
  const logChance = ({ first, last, inner }: Phrase, place: Place, model: Ngrams): number =>
    first === undefined
      ? model.logChance(left(place), right(place))
      : model.logChance(left(place), first) + inner + model.logChance(last!, right(place));
  const gain = (option: Option, place: Place, known: Proposer): number =>
    logChance(pick(option), place, modelOf(known)) - logChance(pick(place.entry), place, modelOf(known));
  return {
    [`left fit in ${name}`]: (option, place, known) =>
      modelOf(known).association(left(place), pick(option).first ?? right(place)),
    [`right fit in ${name}`]: (option, place, known) =>
      modelOf(known).association(pick(option).last ?? left(place), right(place)),
    [`gain in ${name}`]: gain,
    [`gain less cost in ${name}`]: (option, place, known) => gain(option, place, known) - option.cost,
  };
}

/** How much likelier a cue makes a label than it is without, as a logarithm. */
function evidence({ text }: Option, { entry, cues }: Place, from: number, to: number): number {
  const given = entry.labels?.get(text);
  let total = 0;
  for (let i = from; given && i < Math.min(to, cues.length); i++) {
    const counts = cues[i], prior = given / entry.seen;
    if (counts) total += Math.log(((counts.get(text) ?? 0) / prior + 2) / (sum(counts.values()) + 2));
  }
  return total;
}

export const FIT_FEATURES: Families<FitFeature> = {
  context: {
    ...fitFeatures("corpus", ({ corpus }) => corpus, ({ background }) => background.corpus),
    ...fitFeatures("corrected text", ({ corrected }) => corrected, ({ memory }) => memory.corrected),
    ...Object.fromEntries(
      PLACED_CUES.map((
        cue,
        i,
      ): [string, FitFeature] => [cue, (option, place) => evidence(option, place, i, i + 1)]),
    ),
    "placed cues": (option, place) => evidence(option, place, 0, PLACED_CUES.length),
    "words nearby": (option, place) => evidence(option, place, PLACED_CUES.length, Infinity),
    "all cues": (option, place) => {
      const given = place.entry.labels?.get(option.text);
      return given ? Math.log(given / place.entry.seen) + evidence(option, place, 0, Infinity) / 2 : -30;
    },
  },
};
