/** What the trees know of a candidate before they see its context, by family and by name. */
import { UNSEEN } from "../../learn/ngrams.ts";
import { editDistance, isSubsequence } from "../../text/edit_distance.ts";
import { hasDigit } from "../../text/token_kinds.ts";
import { bareKey, isPlain, shortenRepeats } from "../../spelling/keys.ts";
import { sharedEnds } from "../../spelling/rewrites.ts";
import type { Entry, Option } from "./entries.ts";
import { wordsOf } from "./memory.ts";
import type { Proposer } from "./propose.ts";
import { BITS } from "./sources.ts";

export const FEATURE_FAMILIES = ["counts", "similarity", "vocabulary", "context"] as const;
export type Families<Feature> = Partial<Record<typeof FEATURE_FAMILIES[number], Record<string, Feature>>>;

export type TokenFeature = (entry: Entry, known: Proposer) => number;
export type CandidateFeature = (option: Option, entry: Entry, known: Proposer) => number;

const share = (text: string, pattern: RegExp): number =>
  (text.match(pattern)?.length ?? 0) / (text.length || 1);
const capitals = (id: number | undefined, { background }: Proposer): number =>
  id === undefined || id < 0 ? -1 : background.data.capitals[id]!;

/** The same for every candidate of a token. */
export const TOKEN_FEATURES: Families<TokenFeature> = {
  counts: {
    "times seen": ({ seen }) => seen,
    "change rate": ({ changeRate }) => changeRate,
    "letters like an error": ({ typed }, { memory }) =>
      memory.changedLetters.meanLogChance(typed) - memory.keptLetters.meanLogChance(typed),
    "number pattern support": ({ templates }) => templates[0]?.support ?? 0,
    "length pattern support": ({ templates }) => templates[1]?.support ?? 0,
  },
  similarity: {
    "token length": ({ text }) => text.length,
    "repeated letters": ({ typed }) => typed.length - shortenRepeats(typed).length,
    "tripled letters": ({ typed }) => typed.length - shortenRepeats(typed, 2).length,
    "share of letters": ({ typed }) => isPlain(typed) ? 1 : share(typed, /\p{L}/gu),
    "share of vowels": ({ typed }) => share(typed, /[aeiouy]/g),
    "has a digit": ({ typed }) => +hasDigit(typed),
    "mark kind": ({ typed }) => "-/.'".indexOf(/[^\p{L}\p{N}]/u.exec(typed)?.[0] ?? "?"),
    "punctuation marks": ({ text, bare }) => text.length - bare.length,
  },
  vocabulary: {
    "letters like a word": ({ typed }, { background }) => background.letters.meanLogChance(typed),
    "token listed": ({ listing }) => listing,
    "token in corpus": ({ corpus }) => corpus.rarest,
    "token in corrected text": ({ corrected }) => corrected.rarest,
    "token capitalised in corpus": ({ corpus }, known) => capitals(corpus.first, known),
    "run in corpus": ({ corpus }) => corpus.cohesion,
    "run in corrected text": ({ corrected }) => corrected.cohesion,
    "token in a lexicon": ({ text }, { background }) =>
      background.data.lexicons.filter((l) => l.has(text)).length,
  },
};

export const CANDIDATE_FEATURES: Families<CandidateFeature> = {
  counts: {
    "times given": ({ text }, { labels }) => labels?.get(text) ?? 0,
    "share given": ({ text }, { labels, seen }) => labels ? (labels.get(text) ?? 0) / seen : -1,
    "tokens changed to it": ({ text }, _, { memory }) => memory.targets.get(text)?.tokens ?? 0,
    "kinds changed to it": ({ text }, _, { memory }) => memory.targets.get(text)?.kinds ?? 0,
    "its own change rate": ({ text }, _, { memory }) => {
      const labels = memory.data.labels.get(text);
      return labels ? 1 - (labels.get(text) ?? 0) / memory.seen(text) : -1;
    },
    "rewrite precision": ({ rewrite }) => rewrite?.precision ?? 0,
    "rewrite support": ({ rewrite }) => rewrite?.support ?? 0,
    ...Object.fromEntries(["number", "length", "shape"].map((kind, i): [string, CandidateFeature] => [
      `${kind} pattern share`,
      ({ text }, { templates }) => templates[i] ? templates[i].shares.get(text) ?? 0 : -1,
    ])),
  },
  similarity: {
    ...Object.fromEntries(
      Object.entries(BITS).map((
        [route, bit],
      ): [string, CandidateFeature] => [`by ${route}`, ({ routes }) => +((routes & bit) !== 0)]),
    ),
    "routes": ({ routes }) => {
      let count = 0;
      for (; routes !== 0; routes &= routes - 1) count++;
      return count;
    },
    "indirect": ({ text, via, routes }) => +(text !== via && routes !== BITS.token),
    "channel cost": ({ cost }) => cost,
    "channel cost a letter": ({ cost }, { typed }) => cost / (typed.length + 1),
    "edit distance": ({ via }, { typed }) => editDistance(typed, via),
    "blurred distance": ({ via }, { typed }) =>
      editDistance(shortenRepeats(bareKey(typed)), shortenRepeats(bareKey(via))),
    "letters gained": ({ via }, { typed }) => via.length - typed.length,
    "candidate length": ({ text }) => text.length,
    "marks gained": ({ text }, entry) =>
      text.replaceAll(" ", "").length - bareKey(text).length - entry.typed.length + entry.bare.length,
    "words": ({ text }) => wordsOf(text).length,
    "shortest word": ({ text }) => Math.min(20, ...wordsOf(text).map((word) => word.length)),
    "shared start": ({ via }, { typed }) => sharedEnds(typed, via)[0],
    "shared end": ({ via }, { typed }) => sharedEnds(typed, via)[1],
    "abbreviates it": ({ via }, { typed }) => +isSubsequence(typed, via) + +via.startsWith(typed),
  },
  vocabulary: {
    "candidate listed": ({ listing }) => listing,
    "letters gain": ({ text, corrected }, { typed }, { memory }) =>
      corrected.rarest > 0
        ? 10
        : memory.keptLetters.meanLogChance(text.slice(0, 30)) - memory.keptLetters.meanLogChance(typed),
    "candidate in corpus": ({ corpus }) => corpus.rarest,
    "candidate in corrected text": ({ corrected }) => corrected.rarest,
    "candidate capitalised in corpus": ({ corpus }, _, known) => capitals(corpus.first, known),
    "commoner than token": ({ corpus }, entry) =>
      Math.log((corpus.rarest + 1.5) / (entry.corpus.rarest + 1.5)),
    "cohesion in corpus": ({ corpus }) => corpus.cohesion,
    "cohesion in corrected text": ({ corrected }) => corrected.cohesion,
    "plausibility": ({ plausibility }) => plausibility,
    "lead in plausibility": (option, { options }) =>
      option.plausibility -
      options.reduce((best, other) => other === option ? best : Math.max(best, other.plausibility), -60),
    "rank in plausibility": (option, { options }) =>
      options.reduce((rank, other) => rank + +(other.plausibility > option.plausibility), 0),
    "used like the token": ({ corpus: { first, last }, routes }, entry, { background }) =>
      first === undefined || routes & BITS.token || entry.corpus.first !== entry.corpus.last
        ? 0
        : background.corpus.substitutability(entry.corpus.first ?? UNSEEN, first, last!),
  },
};
