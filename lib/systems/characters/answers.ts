/** Reads a network's choices as a spelling, or as a flag. */
import type { Choices } from "../../nn/classify.ts";
import { type Alphabet, PADDING } from "./alphabet.ts";

export interface Spelling {
  label: string;
  /** The product of its characters' probabilities, and its end's. */
  confidence: number;
}

/** The text up to the first padding. */
export function spellingOf({ classes, probabilities }: Choices, alphabet: Alphabet): Spelling {
  const end = classes.includes(PADDING) ? classes.indexOf(PADDING) : classes.length;
  return {
    label: alphabet.decode(classes.subarray(0, end)),
    confidence: probabilities.subarray(0, end + 1).reduce((product, each) => product * each, 1),
  };
}

/** The probability of class 1, "needs a change", in a choice between two. */
export function chanceOfChange({ classes, probabilities }: Choices): number {
  return classes[0] === 1 ? probabilities[0]! : 1 - probabilities[0]!;
}
