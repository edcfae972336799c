/** How well each candidate fits its place: by the language models, and by the cues that its token had in training. */
import { sum } from "../../base/collections.ts";
import { mapped } from "../../base/mapped.ts";
import { type Feature, feature } from "../../learn/features.ts";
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
  const previous = before.last ?? UNSEEN, next = after.first ?? UNSEEN, head = first ?? next;
  const into = model.pairCount(previous, head), left = model.association(previous, head, into);
  const logChance = model.logChance(previous, head, into) + inner;
  if (last === undefined) return { left, right: left, logChance };
  const outOf = model.pairCount(last, next), right = model.association(last, next, outOf);
  return { left, right, logChance: logChance + model.logChance(last, next, outOf) };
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
  const standing = fits(entry);
  const inCorpus = standing[0].logChance, inCorrected = standing[1].logChance;
  return mapped(entry.options, (option) => {
    const [corpus, corrected] = option.text === entry.text ? standing : fits(option);
    corpus.logChance -= inCorpus;
    corrected.logChance -= inCorrected;
    const prior = (entry.labels?.get(option.text) ?? 0) / entry.seen;
    const evidence = mapped(
      cues,
      (counts) =>
        counts && prior > 0
          ? Math.log(((counts.get(option.text) ?? 0) / prior + 2) / (sum(counts.values()) + 2))
          : 0,
    );
    return { option, corpus, corrected, evidence };
  });
}

export type OfFit = (fitted: Fitted, entry: Entry) => number;

/** The four features of a fit in one language model. */
function fitFeatures(model: "corpus" | "corrected", name: string, text: string): Feature<OfFit>[] {
  return [
    feature(
      `left fit in ${name}`,
      `how well the candidate follows the word before, in ${text}`,
      (fitted) => fitted[model].left,
    ),
    feature(
      `right fit in ${name}`,
      `how well the word after follows the candidate, in ${text}`,
      (fitted) => fitted[model].right,
    ),
    feature(
      `gain in ${name}`,
      `how much likelier the candidate makes the sentence, going by ${text}`,
      (fitted) => fitted[model].logChance,
    ),
    feature(
      `gain less cost in ${name}`,
      `how much likelier the sentence becomes, going by ${text}, less the cost of the slips`,
      (fitted) => fitted[model].logChance - fitted.option.cost,
    ),
  ];
}

export const FIT_FEATURES: Families<OfFit> = {
  context: [
    ...fitFeatures("corpus", "corpus", "the corpus"),
    ...fitFeatures("corrected", "corrected text", "corrected text"),
    ...PLACED_CUES.map(({ name, about }, i) =>
      feature<OfFit>(
        name,
        `whether training gives the token this label with ${about}`,
        ({ evidence }) => evidence[i] ?? 0,
      )
    ),
    feature(
      "placed cues",
      "whether training gives the token this label with these neighbours",
      ({ evidence }) => evidence.reduce((total, x, i) => i < PLACED_CUES.length ? total + x : total, 0),
    ),
    feature(
      "words nearby",
      "whether training gives the token this label with these words nearby",
      ({ evidence }) => evidence.reduce((total, x, i) => i < PLACED_CUES.length ? total : total + x, 0),
    ),
    feature(
      "all cues",
      "how likely training makes this label, given all the words around",
      ({ option, evidence }, { labels, seen }) => {
        const given = labels?.get(option.text);
        return given ? Math.log(given / seen) + evidence.reduce((total, x) => total + x, 0) / 2 : -30;
      },
    ),
  ],
};
