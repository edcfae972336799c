/** What the trees know of a candidate for a token, before they see its context. */
import { feature } from "../../learn/features.ts";
import { UNSEEN } from "../../learn/ngrams.ts";
import { bareKey, shortenRepeats } from "../../spelling/keys.ts";
import { sharedEnds } from "../../spelling/rewrites.ts";
import { editDistance, isSubsequence } from "../../text/edit_distance.ts";
import type { Entry, Option } from "./entries.ts";
import { capitals, type Families } from "./features.ts";
import { wordsOf } from "./memory.ts";
import type { Proposer } from "./propose.ts";
import { BITS, ROUTES } from "./sources.ts";

export type OfCandidate = (option: Option, entry: Entry, known: Proposer) => number;

/** In the order of a memory's templates. */
const PATTERNS = [
  ["number", "that differ from this one only in numbers"],
  ["length", "with letters and digits in the same places"],
  ["shape", "with the same runs of letters and digits"],
];

export const CANDIDATE_FEATURES: Families<OfCandidate> = {
  counts: [
    feature(
      "times given",
      "how often training gives the token this label",
      ({ text }, { labels }) => labels?.get(text) ?? 0,
    ),
    feature(
      "share given",
      "this label's share of the token's labels in training",
      ({ text }, { labels, seen }) => labels ? (labels.get(text) ?? 0) / seen : -1,
    ),
    feature(
      "tokens changed to it",
      "how often training changes anything to the candidate",
      ({ text }, _, { memory }) => memory.targets.get(text)?.tokens ?? 0,
    ),
    feature(
      "kinds changed to it",
      "how many different tokens training changes to the candidate",
      ({ text }, _, { memory }) => memory.targets.get(text)?.kinds ?? 0,
    ),
    feature(
      "its own change rate",
      "how often training changes the candidate itself",
      ({ text }, _, { memory }) => {
        const labels = memory.data.labels.get(text);
        return labels ? 1 - (labels.get(text) ?? 0) / memory.seen(text) : -1;
      },
    ),
    feature(
      "rewrite precision",
      "how reliable the rule is that gave the candidate",
      ({ rewrite }) => rewrite?.precision ?? 0,
    ),
    feature(
      "rewrite support",
      "how many training words follow the rule that gave the candidate",
      ({ rewrite }) => rewrite?.support ?? 0,
    ),
    ...PATTERNS.map(([kind, alike], i) =>
      feature<OfCandidate>(
        `${kind} pattern share`,
        `how often this change is made to tokens ${alike}`,
        ({ text }, { templates }) => templates[i] ? templates[i].shares.get(text) ?? 0 : -1,
      )
    ),
  ],
  similarity: [
    ...ROUTES.map(({ name, about }) => {
      const bit = BITS[name];
      return feature<OfCandidate>(
        `by ${name}`,
        `whether the candidate is ${about}`,
        ({ routes }) => +((routes & bit) !== 0),
      );
    }),
    feature("routes", "in how many ways the candidate was found", ({ routes }) => {
      let count = 0;
      for (; routes !== 0; routes &= routes - 1) count++;
      return count;
    }),
    feature(
      "indirect",
      "whether the candidate was reached through another spelling",
      ({ text, via, routes }) => +(text !== via && routes !== BITS.token),
    ),
    feature(
      "channel cost",
      "how unlikely the slips are that turn the candidate into the token",
      ({ cost }) => cost,
    ),
    feature(
      "channel cost a letter",
      "how unlikely those slips are, for the token's length",
      ({ cost }, { typed }) => cost / (typed.length + 1),
    ),
    feature(
      "edit distance",
      "how many edits lie between token and candidate",
      ({ via }, { typed }) => via === typed ? 0 : editDistance(typed, via),
    ),
    feature(
      "blurred distance",
      "the edit distance, ignoring repeats, accents and punctuation",
      ({ via }, { typed }) =>
        via === typed ? 0 : editDistance(shortenRepeats(bareKey(typed)), shortenRepeats(bareKey(via))),
    ),
    feature(
      "letters gained",
      "how much longer the candidate is than the token",
      ({ via }, { typed }) => via.length - typed.length,
    ),
    feature("candidate length", "the candidate's length", ({ text }) => text.length),
    feature(
      "marks gained",
      "how many punctuation marks the candidate adds",
      ({ text }, entry) =>
        text.replaceAll(" ", "").length - bareKey(text).length - entry.typed.length + entry.bare.length,
    ),
    feature("words", "how many words the candidate has", ({ text }) => wordsOf(text).length),
    feature(
      "shortest word",
      "the length of the candidate's shortest word",
      ({ text }) => wordsOf(text).reduce((least, word) => Math.min(least, word.length), 20),
    ),
    feature(
      "shared start",
      "how many first letters token and candidate share",
      ({ via }, { typed }) => sharedEnds(typed, via)[0],
    ),
    feature(
      "shared end",
      "how many last letters token and candidate share",
      ({ via }, { typed }) => sharedEnds(typed, via)[1],
    ),
    feature(
      "abbreviates it",
      "whether the token is the candidate with letters left out",
      ({ via }, { typed }) => +isSubsequence(typed, via) + +via.startsWith(typed),
    ),
  ],
  vocabulary: [
    feature("candidate listed", "whether the word list has the candidate", ({ listing }) => listing),
    feature(
      "letters gain",
      "how much more the candidate is spelt like a word than the token is",
      ({ text, corrected }, { typed }, { memory }) =>
        corrected.rarest > 0
          ? 10
          : text === typed && text.length <= 30
          ? 0
          : memory.keptLetters.meanLogChance(text.slice(0, 30)) - memory.keptLetters.meanLogChance(typed),
    ),
    feature("candidate in corpus", "how often the corpus has the candidate", ({ corpus }) => corpus.rarest),
    feature(
      "candidate in corrected text",
      "how often corrected text has the candidate",
      ({ corrected }) => corrected.rarest,
    ),
    feature(
      "candidate capitalised in corpus",
      "how often the corpus gives the candidate a capital",
      ({ corpus }, _, known) => capitals(corpus.first, known),
    ),
    feature(
      "commoner than token",
      "how much commoner the candidate is than the token, in the corpus",
      ({ corpus }, entry) => Math.log((corpus.rarest + 1.5) / (entry.corpus.rarest + 1.5)),
    ),
    feature(
      "cohesion in corpus",
      "how well the candidate's words go together, in the corpus",
      ({ corpus }) => corpus.cohesion,
    ),
    feature(
      "cohesion in corrected text",
      "how well the candidate's words go together, in corrected text",
      ({ corrected }) => corrected.cohesion,
    ),
    feature(
      "plausibility",
      "how common the candidate is and how likely the slips are, together",
      ({ plausibility }) => plausibility,
    ),
    feature(
      "lead in plausibility",
      "how much more plausible the candidate is than its best rival",
      (option, { options }) =>
        option.plausibility -
        options.reduce((best, other) => other === option ? best : Math.max(best, other.plausibility), -60),
    ),
    feature(
      "rank in plausibility",
      "how many rivals are more plausible",
      (option, { options }) =>
        options.reduce((rank, other) => rank + +(other.plausibility > option.plausibility), 0),
    ),
    feature(
      "used like the token",
      "whether the corpus has token and candidate beside the same words",
      ({ corpus: { first, last }, routes }, entry, { background }) =>
        first === undefined || routes & BITS.token || entry.corpus.first !== entry.corpus.last
          ? 0
          : background.corpus.substitutability(entry.corpus.first ?? UNSEEN, first, last!),
    ),
  ],
};
