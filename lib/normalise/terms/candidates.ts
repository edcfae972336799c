/** From a term's counts to its guess, its kind, and what an answer to it would pay. */
import { sum } from "../../base/collections.ts";
import { changesNegation } from "../guards/negation.ts";
import { chanceOfGain, type Weights } from "./chance.ts";
import type { FileWords } from "./file_words.ts";
import type { Tally } from "./tally.ts";

/** A term that may be listed, in a row of its own or as a variant. */
export interface Candidate {
  tally: Tally;
  /** The best guess, or the key. */
  to: string;
  otherGuesses: string[];
  kind: string;
  /** The errors that an answer is expected to remove, beyond what the model does. */
  pay: number;
  /** The chance that the term is not right as it stands. */
  chance: number;
  /** Whether it is an English word or a code that the model leaves, and that looks like no short form. */
  isPlain: boolean;
  /** Whether the model reads it in several ways, so that any one answer would do harm. */
  isMixed: boolean;
}

/** Even a sure edit is wrong this often in a field that the model has not seen, and one of a few letters more often. */
const LEAST_DOUBT = 0.02, SHORT_DOUBT = 0.05;
/** An English word or a code for which an answer is less likely than this to pay is not listed. */
const LEAST_CHANCE = 0.04;
/** Where the model reads a term in another sense than its usual one, it is right about this often. */
const MODEL_IS_RIGHT = 0.6;
/** A longer word with this share of a term's neighbours is offered as a guess. */
const ALIKE = 0.25;
/** A letter has many uses, so a row that overrides the model at any of them must be expected to mend this many. */
const LETTER_PAY = 3;
const ORDINAL = /^<n>(st|nd|rd|th)$/;

/** How many words an error at this term costs. */
function weightOf(key: string, guess?: string): number {
  // A sign is as good as its word.
  if (!/\p{L}/u.test(key.replaceAll("<n>", ""))) return 0.2;
  if (guess !== undefined) return Math.max(guess.split(" ").length, key.split(" ").length);
  return /<n>|\//.test(key) ? 2 : 1;
}

function kindOf(key: string, to: string, edited: number, doubt: number, words: FileWords): string {
  if (key.includes("<n>")) return "number pattern";
  if (key.includes(" ")) return "phrase";
  if (key.includes("/")) return "short form";
  if (edited >= 0.5) return doubt > 0.1 ? "doubtful edit" : "edit";
  if (words.isWord(key)) return "word or short form";
  return to === key ? "unknown word" : "guess";
}

/** One of the model's readings of a term. */
interface Sense {
  to: string;
  made: number;
  /** How many of the edits that it held back are expected to be right. */
  held: number;
  /** The mean over all the term's occurrences. */
  confidence: number;
}

/** The likeliest comes first. */
function sensesOf({ count, asked, votes }: Tally): Sense[] {
  /** From the occurrences at which the model was asked for what it held back, to all. */
  const scale = count / Math.max(asked, 1);
  return [...votes ?? []].map(([to, { made, madeConfidence, heldConfidence }]) => {
    const held = scale * heldConfidence;
    return { to, made, held, confidence: (madeConfidence + held) / count };
  }).sort((a, b) => b.confidence - a.confidence);
}

/** The model's reading, if it mostly makes it or is sure enough of it, and otherwise the term itself. */
function guessOf({ key, count }: Tally, mayBeRight: boolean, best?: Sense): string {
  // A guess may be used unseen, and the rarer its term, the further down the table it stands.
  const least = count < 3 ? Infinity : count < 20 || mayBeRight ? 0.8 : 0.5;
  return best && (best.made >= count / 2 || best.confidence >= least) ? best.to : key;
}

/** At how many places an answer of `to` would override the model, which reads the term in another sense there. */
function overridden(
  { key, count }: Tally,
  to: string,
  senses: readonly Sense[],
  mayBeRight: boolean,
): number {
  const made = sum(senses.map(({ made }) => made)), own = senses.find((sense) => sense.to === to);
  if (to === key || !own) return made;
  return mayBeRight ? Math.max(count - own.made - own.held, made - own.made) : made - own.made;
}

/** `base` is the term that a phrase was split from. */
export function candidateOf(
  tally: Tally,
  words: FileWords,
  { weights, base }: { weights: Weights; base?: Candidate },
): Candidate {
  const { key, count } = tally, senses = sensesOf(tally);
  const made = sum(senses.map(({ made }) => made)), letters = key.replace(/<n>|\P{L}/gu, "");
  const isWord = words.isWord(key), mayBeRight = isWord || letters.length < 2;
  const to = guessOf(tally, mayBeRight, senses[0]), spoilt = overridden(tally, to, senses, mayBeRight);
  const chance = letters === "" || ORDINAL.test(key) ? 0 : chanceOfGain(tally, words, weights);
  const doubted = made - sum([...tally.votes?.values() ?? []].map((each) => each.madeConfidence));
  // The regression has seen only fields that the model knows, so the model's own doubt counts too.
  const gain = Math.max(count * chance, doubted) + made * (letters.length > 3 ? LEAST_DOUBT : SHORT_DOUBT);
  let pay = (base ? 1 : weightOf(key, senses[0]?.to)) * (gain - MODEL_IS_RIGHT * spoilt);
  // Spelling out a sign is never worth a `50#` that becomes "50 number".
  const leastPay = letters === "" ? Infinity : letters.length === 1 ? LETTER_PAY : 0;
  const isHarmful = pay <= leastPay &&
    spoilt > (mayBeRight ? 0 : 0.15 * count) && !/\p{L}\/\p{L}/u.test(key);
  // The answer to the term alone would spoil the phrase.
  const isShield = base !== undefined && !base.isPlain && !base.isMixed;
  if (isShield) pay = Math.max(pay, Math.min(Math.max(count * base.chance, 0.5), base.pay));

  const { long, likeness = 0 } = words.likeliestLongForm(key) ?? {};
  const guesses = new Set([...senses.map(({ to }) => to), ...likeness >= ALIKE ? [long!] : []]);
  return {
    tally,
    to,
    otherGuesses: [...guesses].filter((other) => other !== to).slice(0, 3),
    kind: kindOf(key, to, made / count, doubted / made, words),
    pay: Math.max(pay, count * LEAST_DOUBT / 10),
    chance: Math.min(chance + made / count, 1),
    isPlain: !isShield && made === 0 && to === key && chance < LEAST_CHANCE &&
      (isWord || base !== undefined || !/^(<n>)?[\p{L}/]+$/u.test(key) || letters === ""),
    // No guard stands behind a dictionary, and only its place tells `no` from `number`.
    isMixed: isHarmful && !isShield || to !== key && changesNegation(key, to) !== false,
  };
}
