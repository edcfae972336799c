/** How likely an answer to a term is to mend one of its occurrences: a logistic regression, from `tools/fit_terms.ts`. */
import { sum } from "../../base/collections.ts";
import { UNLISTED } from "../../spelling/vocabulary/mod.ts";
import { type FileWords, KNOWN_SIZE } from "./file_words.ts";
import type { Tally } from "./tally.ts";
import weights from "./weights.json" with { type: "json" };

type Features = Record<string, number>;
/** The regression's weight for each feature. */
export type Weights = Readonly<Features>;
export const SHIPPED_WEIGHTS: Weights = weights;

const logit = (chance: number): number => Math.log((chance + 0.01) / (1.01 - chance));
/** From 0 for what general English lacks to about 2 for its commonest words. */
const commonness = (share: number): number => Math.log1p(share * 1e7) / 5;

/** What the model thought of the term. */
function modelFeatures({ count, asked, votes, unknown }: Tally): Features {
  const all = [...votes?.values() ?? []], edited = sum(all.map(({ made }) => made)) / count;
  const held = Math.min(sum(all.map((each) => each.heldConfidence)) / Math.max(asked * (1 - edited), 1), 1);
  return {
    bias: 1,
    logCount: Math.log(count) / 3,
    guessed: Math.min(held / 0.03, 1),
    guessConfidence: (logit(held) - logit(0)) / 4,
    editedElsewhere: Math.sqrt(edited),
    left: edited > 0 ? 1 - edited : 0,
    logLeft: edited > 0 ? -Math.log(1.02 - edited) / 4 : 0,
    doubt: edited > 0
      ? (logit(1 - sum(all.map((each) => each.madeConfidence)) / (edited * count)) - logit(0)) / 4
      : 0,
    unknown: unknown / count,
    once: +(count === 1),
    veryFrequent: Math.max(Math.log(count / 30), 0) / 2,
  };
}

/** Whether it is two words in one, as `tiedown` is. */
function isCompound(letters: string, { vocabulary }: FileWords): boolean {
  return Array.from(letters).some((_, cut) =>
    cut > 2 && cut < letters.length - 2 && vocabulary.wordSize(letters.slice(0, cut)) <= 35 &&
    vocabulary.wordSize(letters.slice(cut)) <= 35
  );
}

/** How the term looks and is used, and whether a word list or the file has it or a longer form of it. */
function wordFeatures(tally: Tally, words: FileWords): Features {
  const { key, count } = tally, { vocabulary } = words;
  const letters = key.replace(/<n>|\P{L}/gu, ""), size = vocabulary.wordSize(letters);
  const share = words.generalShare(letters);
  const longForm = (how: "cut" | "squeezed"): number =>
    Math.min(Math.log1p((words.longFormOf(letters, how)?.count ?? 0) / count), 1.5);
  const sizeFeature = (size: number): number => size < UNLISTED ? 1.5 - size / UNLISTED : 0;
  return {
    oneLetter: +(letters.length === 1),
    twoLetters: +(letters.length === 2),
    threeLetters: +(letters.length === 3),
    long: Math.min(Math.max(letters.length - 4, 0), 4) / 4,
    noVowel: +!/[aeiouy]/.test(letters),
    rareLetter: +/[qxz]/.test(letters),
    slash: +key.includes("/"),
    hyphen: +key.includes("-"),
    apostrophe: +key.includes("'"),
    numberFirst: +key.startsWith("<n>"),
    severalNumbers: +(key.split("<n>").length > 2),
    longNumber: tally.longNumber / count,
    afterNumber: tally.afterNumber / count,
    beforeNumber: tally.beforeNumber / count,
    beforeLongNumber: tally.beforeLongNumber / count,
    beforeStop: tally.beforeStop / count,
    asName: tally.asName / count,
    asAcronym: tally.asAcronym / count,
    commonWord: +(size <= 20),
    rareWord: +(size > 35 && size <= KNOWN_SIZE),
    obscureWord: +(size > KNOWN_SIZE && size < UNLISTED),
    name: sizeFeature(vocabulary.nameSize(letters)),
    acronym: sizeFeature(vocabulary.acronymSize(letters)),
    commonness: commonness(share),
    beginning: Math.min(Math.log1p(words.shareAsBeginning(letters) / (share + 1e-6)) / 4, 1.5),
    cut: longForm("cut"),
    squeezed: longForm("squeezed"),
    likeness: 2 * (words.likeliestLongForm(key)?.likeness ?? 0),
    compound: +(words.vocabulary.wordSize(letters) > 50 && isCompound(letters, words)),
  };
}

/** Whether the file and general English prefer two words as one. */
function phraseFeatures({ key, count }: Tally, words: FileWords): Features {
  const [first = "", second = ""] = key.split(" "),
    whole = key.replaceAll(" ", ""),
    { general } = words.vocabulary;
  const apart = general.pairCount(general.idOf(first), general.idOf(second)) / general.total;
  return {
    withNumber: +key.includes("<n>"),
    wholeIsWord: +(words.vocabulary.wordSize(whole) <= KNOWN_SIZE),
    wholeInFile: Math.min(Math.log1p((words.tallies.byKey.get(whole)?.count ?? 0) / count), 2),
    wholeCommonness: commonness(words.generalShare(whole)),
    apartCommonness: commonness(apart),
    lastCommonness: commonness(words.generalShare(second)),
  };
}

/** What the regression reads. Each kind of term has weights of its own, on top of those that all kinds share. */
export function featuresOf(tally: Tally, words: FileWords): [name: string, value: number][] {
  const { key } = tally, isPhrase = key.includes(" ");
  const made = sum([...tally.votes?.values() ?? []].map(({ made }) => made));
  const form = key.includes("<n>")
    ? "pattern"
    : words.isWord(key)
    ? "word"
    : key.length === 1
    ? "letter"
    : "unknown";
  const isJoinable = words.vocabulary.wordSize(key.replaceAll(" ", "")) < UNLISTED;
  const kind = made >= tally.count / 2 ? "edit" : isPhrase ? isJoinable ? "compound" : "phrase" : form;
  return Object.entries({
    ...modelFeatures(tally),
    ...(isPhrase ? phraseFeatures : wordFeatures)(tally, words),
  })
    .filter(([, value]) => value !== 0).flatMap((
      [name, value],
    ) => [[name, value], [`${kind}.${name}`, value]]);
}

/** The share of a term's occurrences that the model has wrong, and that the term's one best answer has right. */
export function chanceOfGain(tally: Tally, words: FileWords, known: Weights): number {
  return 1 /
    (1 + Math.exp(-sum(featuresOf(tally, words).map(([name, value]) => value * (known[name] ?? 0)))));
}
