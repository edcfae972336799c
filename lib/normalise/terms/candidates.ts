/** From a term's counts to its guess, its kind, and what an answer to it would pay. */
import { sum } from "../../base/collections.ts";
import { chanceOfChange } from "./chance.ts";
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
  /** The share of its occurrences that the model edits. */
  edited: number;
  /** Whether it is an English word that the model leaves, and that looks like no short form. */
  isPlain: boolean;
  /** Whether the model reads it in several ways, so that any one answer would do harm. */
  isMixed: boolean;
}

/** Even a sure edit is wrong this often in a field that the model has not seen. */
const LEAST_DOUBT = 0.02;
/** An English word that is less likely than this to be a short form is not listed. */
const LEAST_CHANCE = 0.04;

/** How many words an error at this term costs. */
function weightOf(key: string, guess?: string): number {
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

/** `base` is the term that a phrase was split from. */
export function candidateOf(tally: Tally, words: FileWords, base?: Candidate): Candidate {
  const { key, count, asked } = tally, votes = [...tally.votes ?? []];
  const made = sum(votes.map(([, { made }]) => made)), held = count - made;
  /** From the occurrences at which the model was asked for what it held back, to all. */
  const scale = count / Math.max(asked, 1);
  const ranked = votes.map(([to, each]) => ({
    to,
    made: each.made,
    support: each.made + scale * each.plausible,
    confidence: (each.madeConfidence + scale * each.heldConfidence) / count,
  })).sort((a, b) => b.confidence - a.confidence);
  const [best] = ranked, isWord = words.isWord(key);
  const chance = chanceOfChange(tally, words);
  const takesGuess = best &&
    (best.confidence >= 0.5 || best.made >= count / 2 ||
      !isWord && key.length > 1 && best.made > 0 && chance > 0.5);
  const to = takesGuess ? best.to : key;

  const doubt = made > 0 ? 1 - sum(votes.map(([, each]) => each.madeConfidence)) / made : 0;
  // What any one answer gets wrong though the model has it right.
  const againstGuess = made - (best?.made ?? 0) +
    (isWord ? Math.max(count - (best?.support ?? 0) - made + (best?.made ?? 0), 0) : 0);
  const harm = takesGuess ? againstGuess * 0.7 : made * (1 - doubt);
  const weight = base ? 1 : weightOf(key, best?.to);
  let pay = weight * (held * chance + made * (doubt + LEAST_DOUBT) - harm);
  // The answer to the term alone would spoil the phrase.
  if (base && !base.isPlain && !base.isMixed) pay = Math.max(pay, Math.min(count * base.chance, base.pay));
  return {
    tally,
    to,
    otherGuesses: ranked.map(({ to }) => to).filter((other) => other !== to).slice(0, 3),
    kind: kindOf(key, to, made / count, doubt, words),
    pay: Math.max(pay, count * LEAST_DOUBT / 10),
    chance: (held * chance + made * (1 - doubt)) / count,
    edited: made / count,
    isPlain: !base && made === 0 && (isWord || key.includes("<n>") && count < 2) && chance < LEAST_CHANCE,
    isMixed: isWord ? made > 0 && (!takesGuess || harm > 0.15 * count) : harm > Math.max(0.25 * count, 2),
  };
}
