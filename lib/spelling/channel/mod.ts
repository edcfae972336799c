/**
 * The noisy channel: how likely a writer who means one string is to type another. It finds the cheapest slips between
 * the two, where a slip's cost is minus the logarithm of its chance. The ranker and the default model share
 * `learned.ts`. IHS_RD has the channel that its paper describes, in `counted.ts`.
 */
export { countSlips, logChanceOfTyping, type SlipCounts } from "./counted.ts";
export { LearnedChannel } from "./learned.ts";
