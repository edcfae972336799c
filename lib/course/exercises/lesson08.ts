/** The checks of notebook 08's exercises. */
import { mean } from "../../base/collections.ts";
import { loadDataset } from "../../data/dataset.ts";
import { pairsOf } from "../../data/document.ts";
import { predictionsOf } from "../../experiments/record.ts";
import { storedRun } from "../course.ts";
import { type Exercises, isClose } from "./exercise.ts";
import { trainedAnswer, unusedDocuments } from "./trained_answer.ts";

async function missedUnseenTokens(): Promise<number> {
  const { train, test } = await loadDataset("sample"), known = new Set(train.flatMap(({ tokens }) => tokens));
  const run = await storedRun({ dataset: "sample", system: "char-gru", flagger: true });
  const guesses = predictionsOf(run, test, "dictionary,flagger").flatMap(({ labels }) => labels);
  return pairsOf(test).filter(([token, right], i) =>
    !known.has(token) && right !== token && guesses[i] === token
  )
    .length;
}

export const EXERCISES: Exercises = {
  1: {
    wants: "a number from 0 to 1, to two decimals",
    hint: "It must give every no the same chance, and its loss is least at the share of them that change.",
    async check(answer: number): Promise<boolean> {
      const pairs = pairsOf((await loadDataset("sample")).train).filter(([token]) => token === "no");
      return isClose(answer, mean(pairs.map(([token, label]) => Number(token !== label))), 0.006);
    },
  },
  2: trainedAnswer({
    figure: "precision",
    isAsked: ({ system, settings }) => system === "char-gru" && settings["flagger.threshold"] === 0.9,
    howToTrain: 'Train char-gru with { flagger: true, settings: { "flagger.threshold": 0.9 } }.',
    gold: unusedDocuments,
    post: ["flagger"],
    hint: 'Score model.withPost(["flagger"]) on sample.train.slice(150).',
  }),
  3: {
    wants: "a whole number",
    hint: "The dictionary knows only the tokens of training, and the flagger only ever says no.",
    check: async (answer: number) => answer === await missedUnseenTokens(),
  },
  4: trainedAnswer({
    figure: "f1",
    isAsked: ({ system, settings }) => system === "char-gru" && settings.countPower === 0,
    howToTrain: "Train char-gru with { settings: { countPower: 0 } }.",
    gold: unusedDocuments,
    hint: "Score the model with no post-processor on sample.train.slice(150), and take F1 (paper).",
  }),
};
