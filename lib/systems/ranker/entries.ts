/** All that is known of a token or a candidate before its context is seen. It is worked out once for each spelling. */
import { sum } from "../../base/collections.ts";
import { mapped } from "../../base/mapped.ts";
import { EDGE, type Ngrams } from "../../learn/ngrams.ts";
import { bareKey } from "../../spelling/keys.ts";
import { gramOf } from "./background.ts";
import { type Cues, type Neighbour, neighbourOf } from "./cues.ts";
import type { Candidate, Proposal } from "./found.ts";
import { type LabelCounts, wordsOf } from "./memory.ts";
import type { Proposer } from "./propose.ts";
import { BITS } from "./sources.ts";

/** Some words as one language model sees them. */
export interface Phrase {
  /** The ids of the first and last words, unless there are no words. */
  readonly first?: number;
  readonly last?: number;
  /** The logarithm of the chance of the words after the first. */
  readonly inner: number;
  /** The count of the rarest word, and the weakest association of two neighbours. */
  readonly rarest: number;
  readonly cohesion: number;
}

/** A text in both language models. */
export interface Phrases {
  readonly corpus: Phrase;
  readonly corrected: Phrase;
  /** The lowest listing of its words. */
  readonly listing: number;
}

/** A candidate, as both language models see it. */
export interface Option extends Candidate, Phrases {}

/** A token, or a run of tokens that may merge. */
export interface Entry extends Neighbour, Phrases {
  readonly text: string;
  /** Its letters and digits alone. */
  readonly bare: string;
  readonly isPlaceholder: boolean;
  /** The form of it that is compared with candidates. */
  readonly typed: string;
  readonly templates: Proposal["templates"];
  readonly options: readonly Option[];
  readonly labels?: LabelCounts;
  readonly cues?: Cues;
  /** How often training has it, and the share of those times that it changed (-1 if never seen). */
  readonly seen: number;
  readonly changeRate: number;

  /** Its usual label, which stands for it in its neighbours' context. */
  readonly usual: Phrases;
  /** Its options' rows, with the features that need no context, once they have been asked for. */
  rows?: Float32Array;
}

const TEXT_EDGE: Phrase = { first: EDGE, last: EDGE, inner: 0, rarest: 0, cohesion: 0 };
export const TEXT_EDGES: Phrases = { corpus: TEXT_EDGE, corrected: TEXT_EDGE, listing: 0 };

function phraseOf(grams: readonly string[], model: Ngrams): Phrase {
  let first, last, inner = 0, rarest = Infinity, cohesion = Infinity;
  for (const gram of grams) {
    const id = model.idOf(gram);
    if (last !== undefined) {
      inner += model.logChance(last, id);
      cohesion = Math.min(cohesion, model.association(last, id));
    }
    first ??= id;
    last = id;
    rarest = Math.min(rarest, model.count(id));
  }
  return {
    first,
    last,
    inner,
    rarest: grams.length > 0 ? rarest : -1,
    cohesion: grams.length > 1 ? cohesion : -20,
  };
}

/** A placeholder has no proposal, since it must stay as it is. */
export function entryOf(
  text: string,
  proposal: Proposal | undefined,
  { background, memory }: Proposer,
): Entry {
  const { typed, candidates, templates } = proposal ??
    {
      typed: text,
      templates: [],
      candidates: [{ text, routes: BITS.token, via: text, cost: 0, plausibility: 0, rewrite: undefined }],
    };
  const { gram, shape, nearbyKey } = neighbourOf(text);
  const phrases = (words: string): Phrases => {
    const grams = words === text && !proposal && !text.includes(" ")
      ? [gram]
      : mapped(wordsOf(words), gramOf);
    const corpus = phraseOf(grams, background.corpus);
    const listing = grams.length === 1
      ? background.listing(corpus.first!)
      : Math.min(4, ...grams.map((gram) => background.listing(background.corpus.idOf(gram))));
    return { corpus, corrected: phraseOf(grams, memory.corrected), listing };
  };
  const own = phrases(text);
  const labels = memory.data.labels.get(text), seen = labels ? sum(labels.values()) : 0;
  const options = mapped(candidates, (candidate): Option => {
    const { corpus, corrected, listing } = candidate.text === text ? own : phrases(candidate.text);
    const { routes, via, cost, plausibility, rewrite } = candidate;
    return { text: candidate.text, routes, via, cost, plausibility, rewrite, corpus, corrected, listing };
  });
  let best = options[1];
  for (let i = 2; i < options.length; i++) {
    if (options[i]!.plausibility > best!.plausibility) best = options[i];
  }
  const isTypo = !labels && !own.listing && best?.text && best.plausibility > options[0]!.plausibility + 2;
  const correction = labels && memory.corrections.get(text);
  const usual = isTypo ? best : options.find((option) => option.text === correction);
  return {
    text,
    gram,
    shape,
    nearbyKey,
    bare: proposal ? bareKey(text) : gram,
    isPlaceholder: !proposal,
    typed,
    templates,
    options,
    labels,
    cues: labels && memory.data.cues.get(text),
    seen,
    changeRate: labels ? 1 - (labels.get(text) ?? 0) / seen : -1,
    listing: own.listing,

    corpus: own.corpus,
    corrected: own.corrected,
    usual: usual ?? own,
    rows: undefined,
  };
}
