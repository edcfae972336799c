/** The checks of notebook 09's exercises. */
import { commonest, countOf, range, sum } from "../../base/collections.ts";
import { randomStream } from "../../base/random.ts";
import { datasetOf, developmentSplit, loadDataset } from "../../data/dataset.ts";
import { type LabelledDocument, pairsOf } from "../../data/document.ts";
import { score } from "../../evaluation/metrics.ts";
import { trainModel } from "../../models/train.ts";
import type { IhsState } from "../../systems/ihs/state.ts";
import { ihs } from "../../systems/ihs/system.ts";
import { type Exercises, isClose, isSameSet } from "./exercise.ts";
import { trainedAnswer } from "./trained_answer.ts";

const THRESHOLDS = [0, 0.5, 0.7, 0.9, 1];

async function development(): Promise<readonly LabelledDocument[]> {
  return developmentSplit(await loadDataset("sample")).test;
}

async function bestThresholds(): Promise<number[]> {
  const { train, test } = developmentSplit(await loadDataset("sample"));
  using model = await trainModel(datasetOf(train, test), { system: "ihs", preset: "quick" });
  const state = await model.normaliser.state() as IhsState;
  const f1s = await Array.fromAsync(THRESHOLDS, async (threshold) => {
    const system = await ihs.restore(
      { ...state, didYouMean: { ...state.didYouMean!, threshold } },
      model.convention,
    );
    return score(test, await system.predict(test)).paper.f1;
  });
  return THRESHOLDS.filter((_, i) => f1s[i] === Math.max(...f1s));
}

type Link = (before: number, y: number) => number;
type Viterbi = (w: number[][], v: Link) => unknown;

/** Tries a random CRF over this many tokens, against the best of all its paths. */
function findsBestPath(viterbi: Viterbi, length: number): boolean {
  const random = randomStream(length, "viterbi"), pair = (): number[] => [4 * random(), 4 * random()];
  const w = range(length).map(pair), links = [pair(), pair()], v: Link = (before, y) => links[before]![y]!;
  const scoreOf = (path: number[]): number =>
    sum(path.map((y, t) => w[t]![y]! + (t > 0 ? v(path[t - 1]!, y) : 0)));
  const paths = range(2 ** length).map((n) => w.map((_, t) => n >> t & 1));
  const best = paths.reduce((a, b) => scoreOf(b) > scoreOf(a) ? b : a);
  return isClose(viterbi(w, v), best);
}

export const EXERCISES: Exercises = {
  1: trainedAnswer({
    figure: "recall",
    isAsked: ({ system, settings: { features, didYouMean, l2 } }) =>
      system === "ihs" && features === "tokens" && !didYouMean && l2 === 10,
    howToTrain: 'Train ihs with { settings: { features: "tokens", didYouMean: false, l2: 10 } }.',
    gold: development,
    hint: "Score it on the test of developmentSplit(sample), by the paper's metric.",
  }),
  2: {
    wants: "a list of labels",
    hint: "The CRF has two tags. What becomes of the token under each?",
    async check(answer: string[]): Promise<boolean> {
      const { train } = await loadDataset("sample");
      const variants = pairsOf(train).flatMap(([token, label]) =>
        token === "rep" && label !== token ? [label] : []
      );
      return isSameSet(answer, ["rep", commonest(countOf(variants))[0]![0]]);
    },
  },
  3: {
    wants: `one of ${THRESHOLDS.join(", ")}`,
    hint: "Train with settings: { threshold } for each, and compare F1 (paper) on the development split.",
    check: async (answer: number) => (await bestThresholds()).includes(answer),
  },
  4: trainedAnswer({
    figure: "f1",
    isAsked: ({ system, settings }) => system === "jin" && settings.partsOfSpeech === false,
    howToTrain: "Train jin with { settings: { partsOfSpeech: false } }.",
    gold: development,
    hint: "Score it on the test of developmentSplit(sample), and take F1 (paper).",
  }),
  5: {
    wants: "a function (w, v) that returns a list with 0 or 1 for each row of w",
    hint:
      "For each tag, keep the best path so far that ends in it, with its score. The first token has no v.",
    check: (viterbi: Viterbi) => range(10).every((i) => findsBestPath(viterbi, i + 1)),
  },
};
