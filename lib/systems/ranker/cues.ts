/** The things near a token that may settle which of its labels is meant. */
import { shapeKey } from "../../spelling/keys.ts";
import { gramOf } from "./background.ts";

/** For each cue, how often a token had each label beside it. */
export type Cues = Map<string, Map<string, number>>;

export interface Neighbour {
  readonly gram: string;
  readonly shape: string;
}

/** The cues that always come first, in this order. The words nearby follow them, whatever their place. */
export const PLACED_CUES = [
  "word before",
  "word after",
  "shape before",
  "shape after",
  "both shapes",
  "second before",
  "second after",
  "ending after",
] as const;
const NEARBY = 6;
const EDGE: Neighbour = { gram: "", shape: "" };

export function neighbourOf(word: string): Neighbour {
  const gram = gramOf(word);
  return { gram, shape: gram.startsWith("<") ? gram : shapeKey(gram) };
}

export function cuesAt(words: readonly Neighbour[], i: number): string[] {
  const at = (offset: number): Neighbour => i + offset >= 0 && words[i + offset] || EDGE;
  const cues = [
    `a${at(-1).gram}`,
    `b${at(1).gram}`,
    `c${at(-1).shape}`,
    `d${at(1).shape}`,
    `e${at(-1).shape} ${at(1).shape}`,
    `f${at(-2).gram}`,
    `g${at(2).gram}`,
    `h${at(1).gram.slice(-2)}`,
  ];
  for (let offset = -NEARBY; offset <= NEARBY; offset++) {
    if (offset !== 0 && at(offset) !== EDGE) cues.push(` ${at(offset).gram}`);
  }
  return cues;
}
