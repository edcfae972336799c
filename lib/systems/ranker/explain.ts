/** Why each candidate won or lost. */
import { attribute } from "../../learn/attribution.ts";
import { softmaxOrNone } from "../../learn/boosting.ts";
import type { Feature } from "../../learn/features.ts";
import { type Forest, forestSum } from "../../learn/forest.ts";
import { type Chooser, PRIOR, reconsidered, scoresOf } from "./chooser.ts";
import type { Reader } from "./reader.ts";
import { RowBuffer } from "./rows.ts";
import { type CandidateSource, sourcesOf } from "./sources.ts";

/** What one feature did for a candidate, or against it. */
export interface Reason {
  /** The feature's name. `baseline`, `shortcut` and `network` are no features: they are the rest of the score. */
  feature: string;
  /** What the feature measures, in plain words. */
  about: string;
  /** The candidate's value of it. */
  value: number;
  /** What it adds to the candidate's `logOdds`. */
  contribution: number;
}

/** A candidate for the tokens from `start` up to `end`, in lower case. */
export interface RankedCandidate {
  /** The first token. */
  start: number;
  /** One past the last token. */
  end: number;
  /** What would replace them. */
  candidate: string;
  /** Where it came from. */
  sources: CandidateSource[];
  /** The probability that it is right, before calibration: the softmax of the rivals' `logOdds` and a 0. */
  score: number;
  /** The logarithm of its odds against "none of these". Only with `{ reasons: true }`, and if it has a rival. */
  logOdds?: number;
  /** What adds up to `logOdds`: the features that counted, the weightiest first, then `baseline` and the rest. */
  reasons?: Reason[];
}

/** How much an explanation says. */
export interface ExplainOptions {
  /** Whether to give each candidate its `logOdds` and `reasons`, which takes several times longer. */
  reasons?: boolean;
}

/** A smaller difference between two sums of the same leaves is only rounding. */
const ROUNDING = 1e-9;

function reasonsFor(
  row: Float32Array,
  { byTrees, logOdds }: { byTrees: number; logOdds: number },
  forest: Forest,
  features: readonly Feature[],
): Reason[] {
  const { baseline, contributions } = attribute(forest, row);
  // The trees may ask about the prior like any feature, and it is also where the score starts.
  contributions[PRIOR]! += row[PRIOR]!;
  const reasons = features
    .map(({ name, about }, f) => ({ feature: name, about, value: row[f]!, contribution: contributions[f]! }))
    .sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution));
  const shortcut = byTrees - row[PRIOR]! - forestSum(forest, row);
  return [
    ...reasons,
    { feature: "baseline", about: "what the trees give every candidate", value: 1, contribution: baseline },
    {
      feature: "shortcut",
      about: "scoring stopped early, far ahead or behind",
      value: 1,
      contribution: shortcut,
    },
    {
      feature: "network",
      about: "a small network's second opinion, since the trees were in doubt",
      value: 1,
      contribution: logOdds - byTrees,
    },
  ].filter(({ contribution }) => Math.abs(contribution) > ROUNDING);
}

/** For each token, the candidates that start there, best first. */
export function explained(
  tokens: readonly string[],
  reader: Reader,
  { forest, network }: Chooser,
  options: ExplainOptions,
): RankedCandidate[][] {
  const page = reader.page(tokens), rows = new RowBuffer(reader.features.length);
  return tokens.map((_, start) => {
    rows.count = 0;
    const choices = reader.choices(page, start, rows);
    const byTrees = choices.length > 1 ? scoresOf(forest, rows, 0, choices.length) : undefined;
    const logOdds = byTrees && reconsidered(byTrees, network, rows, 0);
    const chances = logOdds ? softmaxOrNone(logOdds.slice()) : [1];
    return choices.map(({ option, end }, i): RankedCandidate => ({
      start,
      end,
      candidate: option.text,
      sources: sourcesOf(option.routes),
      score: chances[i]!,
      ...logOdds && options.reasons &&
        {
          logOdds: logOdds[i]!,
          reasons: reasonsFor(
            rows.row(i),
            { byTrees: byTrees[i]!, logOdds: logOdds[i]! },
            forest,
            reader.features,
          ),
        },
    })).sort((a, b) => b.score - a.score);
  });
}
