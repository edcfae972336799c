/** What the trees know of a token by itself. */
import { feature } from "../../learn/features.ts";
import { isPlain, shortenRepeats } from "../../spelling/keys.ts";
import { hasDigit } from "../../text/token_kinds.ts";
import type { Entry } from "./entries.ts";
import { capitals, type Families } from "./features.ts";
import type { Proposer } from "./propose.ts";

export type OfToken = (entry: Entry, known: Proposer) => number;

const share = (text: string, pattern: RegExp): number =>
  (text.match(pattern)?.length ?? 0) / (text.length || 1);

/** The same for every candidate of a token. */
export const TOKEN_FEATURES: Families<OfToken> = {
  counts: [
    feature("times seen", "how often training has the token", ({ seen }) => seen),
    feature("change rate", "how often training changes the token", ({ changeRate }) => changeRate),
    feature(
      "letters like an error",
      "whether the token is spelt like those that training changes",
      ({ typed }, { memory }) =>
        memory.changedLetters.meanLogChance(typed) - memory.keptLetters.meanLogChance(typed),
    ),
    feature(
      "number pattern support",
      "how many training tokens differ from it only in numbers",
      ({ templates }) => templates[0]?.support ?? 0,
    ),
    feature(
      "length pattern support",
      "how many training tokens have letters and digits in the same places",
      ({ templates }) => templates[1]?.support ?? 0,
    ),
  ],
  similarity: [
    feature("token length", "the token's length", ({ text }) => text.length),
    feature(
      "repeated letters",
      "how many of the token's letters repeat the one before",
      ({ typed }) => typed.length - shortenRepeats(typed).length,
    ),
    feature(
      "tripled letters",
      "how many of the token's letters repeat the two before",
      ({ typed }) => typed.length - shortenRepeats(typed, 2).length,
    ),
    feature(
      "share of letters",
      "the share of the token that is letters",
      ({ typed }) => isPlain(typed) ? 1 : share(typed, /\p{L}/gu),
    ),
    feature(
      "share of vowels",
      "the share of the token that is vowels",
      ({ typed }) => {
        let vowels = 0;
        for (let i = 0; i < typed.length; i++) vowels += +"aeiouy".includes(typed[i]!);
        return vowels / (typed.length || 1);
      },
    ),
    feature(
      "has a digit",
      "whether the token has a digit",
      ({ typed }) => +(!isPlain(typed) && hasDigit(typed)),
    ),
    feature(
      "mark kind",
      "which punctuation mark comes first in the token",
      ({ typed }) => isPlain(typed) ? -1 : "-/.'".indexOf(/[^\p{L}\p{N}]/u.exec(typed)?.[0] ?? "?"),
    ),
    feature(
      "punctuation marks",
      "how many punctuation marks the token has",
      ({ text, bare }) => text.length - bare.length,
    ),
  ],
  vocabulary: [
    feature(
      "letters like a word",
      "whether the token is spelt like the listed words",
      ({ typed }, { background }) => background.letters.meanLogChance(typed),
    ),
    feature("token listed", "whether the word list has the token", ({ listing }) => listing),
    feature("token in corpus", "how often the corpus has the token", ({ corpus }) => corpus.rarest),
    feature(
      "token in corrected text",
      "how often corrected text has the token",
      ({ corrected }) => corrected.rarest,
    ),
    feature(
      "token capitalised in corpus",
      "how often the corpus gives the token a capital",
      ({ corpus }, known) => capitals(corpus.first, known),
    ),
    feature(
      "run in corpus",
      "how well the tokens go together unmerged, in the corpus",
      ({ corpus }) => corpus.cohesion,
    ),
    feature(
      "run in corrected text",
      "how well the tokens go together unmerged, in corrected text",
      ({ corrected }) => corrected.cohesion,
    ),
    feature(
      "token in a lexicon",
      "how many lexicons correct the token",
      ({ text }, { background }) => background.data.lexicons.filter((lexicon) => lexicon.has(text)).length,
    ),
  ],
};
