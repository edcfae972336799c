/** How likely a term is to need a change where the model leaves it: a logistic regression. */
import { sum } from "../../base/collections.ts";
import { UNLISTED, type Vocabulary } from "../../spelling/vocabulary/mod.ts";
import { isSubsequence } from "../../text/edit_distance.ts";
import type { Tallies, Tally } from "./tally.ts";
import weights from "./weights.json" with { type: "json" };

/** A word of a larger size than this is too rare to be taken for granted. */
const KNOWN_SIZE = 60;
const LONG_FORMS_A_LETTER = 150;

/** The words of a file, beside those of English. */
export class FileWords {
  /** By first letter: the file's commonest right words that are long enough to be shortened. */
  readonly #longWords: Map<string, Tally[]>;

  constructor(readonly tallies: Tallies, readonly vocabulary: Vocabulary) {
    const long = [...tallies.byKey.values()].filter(({ key }) =>
      /^\p{L}{4,}$/u.test(key) && this.isWord(key)
    );
    this.#longWords = Map.groupBy(long.sort((a, b) => b.count - a.count), ({ key }) => key[0]!);
    for (const words of this.#longWords.values()) words.splice(LONG_FORMS_A_LETTER);
  }

  /** Whether a term is made of English words and numbers. */
  isWord(key: string): boolean {
    return key.split(/[ -]/).every((word) =>
      /^(|<n>(st|nd|rd|th)?|\d+|a|i)$/.test(word) ||
      word.length > 1 && this.vocabulary.wordSize(word) <= KNOWN_SIZE
    );
  }

  /** The file's commonest word that a term may be cut or squeezed from, other than by dropping an ending. */
  longFormOf(key: string, how: "cut" | "squeezed"): Tally | undefined {
    return this.#longWords.get(key[0]!)?.find(({ key: long }) =>
      long.length >= key.length + 2 &&
      (long.startsWith(key)
        ? how === "cut" && !/^.?(s|e[sdr]s?|ings?|ly)$/.test(long.slice(key.length))
        : how === "squeezed" && isSubsequence(key, long))
    );
  }
}

const logit = (chance: number): number => Math.log((chance + 0.01) / (1.01 - chance));

/** What the regression reads. Most are 0 for most terms. */
export function featuresOf(tally: Tally, words: FileWords): Record<string, number> {
  const { key, count, asked } = tally, { vocabulary } = words, votes = [...tally.votes?.values() ?? []];
  const letters = key.replace(/<n>|\P{L}/gu, ""), size = vocabulary.wordSize(letters);
  const made = sum(votes.map(({ made }) => made));
  const heldConfidence = sum(votes.map((each) => each.heldConfidence)) /
    Math.max(asked * (1 - made / count), 1);
  const { general } = vocabulary, generalShare = general.share(general.idOf(letters));
  const kind = key.includes(" ")
    ? "phrase"
    : words.isWord(key)
    ? "word"
    : key.includes("<n>")
    ? "pattern"
    : "unknown";
  const cut = words.longFormOf(letters, "cut"), squeezed = words.longFormOf(letters, "squeezed");
  const shared = {
    bias: 1,
    guessed: +(heldConfidence > 0),
    guessConfidence: heldConfidence > 0 ? (logit(Math.min(heldConfidence, 1)) + 3) / 3 : 0,
    editedElsewhere: Math.sqrt(made / count),
    logCount: Math.log(count) / 3,
    oneLetter: +(letters.length === 1),
    twoLetters: +(letters.length === 2),
    threeLetters: +(letters.length === 3),
    long: Math.min(Math.max(letters.length - 4, 0), 4) / 4,
    noVowel: +!/[aeiouy]/.test(letters),
    slash: +key.includes("/"),
    numberFirst: +(kind === "pattern" && key.startsWith("<n>")),
    severalNumbers: +(key.split("<n>").length > 2),
    afterNumber: tally.afterNumber / count,
    beforeNumber: tally.beforeNumber / count,
    beforeStop: tally.beforeStop / count,
    asName: tally.asName / count,
    asAcronym: tally.asAcronym / count,
    commonWord: +(size <= 20),
    rareWord: +(size > 35 && size <= KNOWN_SIZE),
    obscureWord: +(size > KNOWN_SIZE && size < UNLISTED),
    name: +(vocabulary.nameSize(letters) < UNLISTED),
    acronym: +(vocabulary.acronymSize(letters) < UNLISTED),
    generalCount: Math.log1p(generalShare * 1e7) / 5,
    cut: cut ? Math.min(Math.log1p(cut.count / count), 1.5) : 0,
    squeezed: squeezed ? Math.min(Math.log1p(squeezed.count / count), 1.5) : 0,
  };
  // Each kind has weights of its own, on top of those that all share.
  return Object.fromEntries(
    Object.entries(shared).filter(([, value]) => value !== 0)
      .flatMap(([name, value]) => [[name, value], [`${kind}.${name}`, value]]),
  );
}

/** The chance that an occurrence which the model leaves alone is not right as it stands. */
export function chanceOfChange(tally: Tally, words: FileWords): number {
  const known: Record<string, number> = weights;
  const score = sum(
    Object.entries(featuresOf(tally, words)).map(([name, value]) => value * (known[name] ?? 0)),
  );
  return 1 / (1 + Math.exp(-score));
}
