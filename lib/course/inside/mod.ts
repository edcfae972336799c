/** Trained networks opened up, so that a notebook can work through them by hand and compare its answers. */
export { type ByHand, byHand } from "./by_hand.ts";
export { type BertInside, type BertReading, type HeadWeights, insideBert } from "./bert.ts";
export { type CharacterNetwork, insideFlagger, insideSpeller } from "./characters.ts";
export { type CharacterFilter, type ElmoInside, insideElmo, type LstmWeights } from "./elmo.ts";
export type { LinearWeights } from "./weights.ts";
