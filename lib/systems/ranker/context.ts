/** What the trees know of a candidate's surroundings. */
import { mapped } from "../../base/mapped.ts";
import { type Feature, feature } from "../../learn/features.ts";
import { hasLetter } from "../../text/token_kinds.ts";
import { isPlain } from "../../spelling/keys.ts";
import { LISTINGS } from "./background.ts";
import { cuesAt } from "./cues.ts";
import type { Entry } from "./entries.ts";
import type { Families } from "./features.ts";
import type { LabelCounts } from "./memory.ts";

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
    const isListed = listing === LISTINGS.word && text.length > 2,
      isCommon = corrected.rarest > 3 && corpus.rarest > 100;
    known += +(isListed || isCommon || changeRate > 0.5);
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
  const cues = table ? mapped(cuesAt(entries, start), (cue) => table.get(cue)) : [];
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

export type OfPlace = (place: Place) => number;

/** 0 with no capital, 1 with a first one, 2 all in capitals, 3 otherwise, and -1 with no letter. */
export function caseOf(token = ""): number {
  if (isPlain(token)) return 0;
  if (/^[A-Z][a-z]*$/.test(token)) return 1;
  if (!hasLetter(token)) return -1;
  if (token === token.toLowerCase()) return 0;
  const rest = token.slice(1);
  return rest === rest.toLowerCase() ? 1 : token === token.toUpperCase() ? 2 : 3;
}

/** Sorts a neighbour into: the text's edge, a tag, punctuation, a number, a mixture, a word. */
function kindOf(entry?: Entry): number {
  if (!entry) return 0;
  if (entry.gram.startsWith("<")) return 1;
  if (entry.bare === "") return 2;
  return entry.shape === "a" ? 5 : entry.shape.includes("a") ? 4 : 3;
}

/** The features of one token near the candidate, which `pick` finds and `which` describes. */
function neighbourFeatures(
  side: string,
  which: string,
  pick: (place: Place) => Entry | undefined,
): Feature<OfPlace>[] {
  return [
    feature(`kind ${side}`, `whether ${which} is a word, a number or a mark`, (place) => kindOf(pick(place))),
    feature(`length ${side}`, `the length of ${which}`, (place) => pick(place)?.text.length ?? 0),
    feature(`listed ${side}`, `whether the word list has ${which}`, (place) => pick(place)?.listing ?? -1),
    feature(
      `change rate ${side}`,
      `how often training changes ${which}`,
      (place) => pick(place)?.changeRate ?? -2,
    ),
    feature(`count ${side}`, `how common ${which} is`, (place) => {
      const entry = pick(place);
      return entry ? entry.corpus.rarest + entry.corrected.rarest : -1;
    }),
  ];
}

/** The same for every candidate of a place. */
export const PLACE_FEATURES: Families<OfPlace> = {
  similarity: [
    feature("tokens replaced", "how many tokens the candidate replaces", ({ start, end }) => end - start),
    feature("letter case", "the token's capitals", ({ page, start }) => caseOf(page.tokens[start])),
  ],
  context: [
    feature("tokens before", "how near the text's start is", ({ start }) => Math.min(start, 8)),
    feature(
      "tokens after",
      "how near the text's end is",
      ({ page, end }) => Math.min(page.tokens.length - end, 8),
    ),
    feature("known words", "the share of the text's words that are known", ({ page }) => page.known),
    feature("noisy words", "the share of the text's words that training changes", ({ page }) => page.noisy),
    feature(
      "capitalised words",
      "the share of the text's words with a capital",
      ({ page }) => page.capitalised,
    ),
    feature(
      "case before",
      "the capitals of the token before",
      ({ page, start }) => start > 0 ? caseOf(page.tokens[start - 1]) : -1,
    ),
    feature("case after", "the capitals of the token after", ({ page, end }) => caseOf(page.tokens[end])),
    feature(
      "doubled",
      "whether the token repeats the one before",
      ({ entry, before }) => +(before?.text === entry.text),
    ),
    ...neighbourFeatures("before", "the token before", ({ before }) => before),
    ...neighbourFeatures("after", "the token after", ({ after }) => after),
    ...neighbourFeatures(
      "of first token",
      "a merge's first token",
      ({ page, start, end }) => end - start > 1 ? page.entries[start] : undefined,
    ),
    ...neighbourFeatures(
      "of last token",
      "a merge's last token",
      ({ page, start, end }) => end - start > 1 ? page.entries[end - 1] : undefined,
    ),
  ],
};
