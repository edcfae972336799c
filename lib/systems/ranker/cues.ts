/** The things near a token that may settle which of its labels is meant. */
import { mapped } from "../../base/mapped.ts";
import { shapeKey } from "../../spelling/keys.ts";
import { gramOf } from "./background.ts";

/** For each cue, how often a token had each label beside it. */
export type Cues = Map<string, Map<string, number>>;

/** A token as the language models count it, and its shape: `cv-12` has the gram `cv-0` and the shape `a-0`. */
export interface Neighbour {
  readonly gram: string;
  readonly shape: string;
  /** Its key as a word nearby. */
  readonly nearbyKey: string;
}

interface PlacedCue {
  name: string;
  about: string;
  /** Its key among a saved model's counts, whose first letter says which cue it is. `at(1)` is the next token. */
  keyOf(at: (offset: number) => Neighbour): string;
}

/** The cues that always come first, in this order. The words nearby follow them, whatever their place. */
export const PLACED_CUES: readonly PlacedCue[] = [
  { name: "word before", about: "this word before it", keyOf: (at) => `a${at(-1).gram}` },
  { name: "word after", about: "this word after it", keyOf: (at) => `b${at(1).gram}` },
  { name: "shape before", about: "this kind of token before it", keyOf: (at) => `c${at(-1).shape}` },
  { name: "shape after", about: "this kind of token after it", keyOf: (at) => `d${at(1).shape}` },
  {
    name: "both shapes",
    about: "these kinds of token round it",
    keyOf: (at) => `e${at(-1).shape} ${at(1).shape}`,
  },
  { name: "second before", about: "this word two places before it", keyOf: (at) => `f${at(-2).gram}` },
  { name: "second after", about: "this word two places after it", keyOf: (at) => `g${at(2).gram}` },
  { name: "ending after", about: "this ending on the next word", keyOf: (at) => `h${at(1).gram.slice(-2)}` },
];
/** How many tokens on each side count as nearby. */
const NEARBY = 6;
const EDGE: Neighbour = { gram: "", shape: "", nearbyKey: "" };

export function neighbourOf(word: string): Neighbour {
  const gram = gramOf(word);
  return { gram, shape: gram.startsWith("<") ? gram : shapeKey(gram), nearbyKey: ` ${gram}` };
}

/** The key of each cue round token `i`. */
export function cuesAt(words: readonly Neighbour[], i: number): string[] {
  const at = (offset: number): Neighbour => i + offset >= 0 && words[i + offset] || EDGE;
  const cues = mapped(PLACED_CUES, ({ keyOf }) => keyOf(at));
  for (let offset = -NEARBY; offset <= NEARBY; offset++) {
    const near = at(offset);
    if (offset !== 0 && near !== EDGE) cues.push(near.nearbyKey);
  }
  return cues;
}
