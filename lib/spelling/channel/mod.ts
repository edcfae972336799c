/**
 * The noisy channel: how likely a writer who means one string is to type another. There are three versions. Each finds
 * the cheapest slips between the two strings, where a slip's cost is minus the logarithm of its chance. They differ in
 * where those chances come from:
 *
 * | File        | Used by           | A slip's chance                                     | What a slip depends on          |
 * | ----------- | ----------------- | --------------------------------------------------- | ------------------------------- |
 * | keyboard.ts | the default model | is fixed, and needs no data                         | nearby keys, vowels, doubling   |
 * | counted.ts  | IHS_RD            | is counted in corrections, and starts even          | its letters, and the one before |
 * | learned.ts  | the ranker        | is counted in corrections, and starts at usual ones | its letters, doubling, the end  |
 */
export { countSlips, logChanceOfTyping, type SlipCounts } from "./counted.ts";
export { keyboardCost } from "./keyboard.ts";
export { LearnedChannel } from "./learned.ts";
