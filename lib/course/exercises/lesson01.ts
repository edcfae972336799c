/** The checks of notebook 01's exercises. */
import { mean } from "../../base/collections.ts";
import { loadDataset } from "../../data/dataset.ts";
import { type LabelledDocument, pairsOf } from "../../data/document.ts";
import { score, type Scores } from "../../evaluation/metrics.ts";
import { trainModel } from "../../models/train.ts";
import { type Exercises, isClose } from "./exercise.ts";

type Documents = readonly LabelledDocument[];

const GOLD = {
  tokens: ["ee", "cut", "l", "thum", "approx", ".", "1", "inch"],
  labels: ["employee", "cut", "left", "thumb", "approximately", "", "1", "inch"],
};

const scoreOf = (labels: readonly string[]): Scores => score([GOLD], [{ ...GOLD, labels }]);

function shareWithNewLabel(train: Documents, test: Documents): number {
  const changedTo = (documents: Documents): string[] =>
    pairsOf(documents).filter(([token, label]) => token.toLowerCase() !== label.toLowerCase())
      .map(([, label]) => label.toLowerCase());
  const known = new Set(changedTo(train));
  return mean(changedTo(test).map((label) => Number(!known.has(label))));
}

export const EXERCISES: Exercises = {
  1: {
    wants: "a list of eight labels",
    hint: "ERR is 0 when you spoil as many tokens as you put right.",
    check(labels: string[]): boolean | string {
      const { paper: { f1 }, err } = scoreOf(labels);
      return f1 > 0.5 && err <= 0 || `Its F1 is ${f1.toFixed(3)} and its ERR ${err.toFixed(3)}. ${this.hint}`;
    },
  },
  2: {
    wants: "[F1 when missed, F1 when wrong, ERR when missed, ERR when wrong], to two places",
    hint: "Both have four right changes of the five that are needed. How many changes does each make?",
    check(answer): boolean {
      const both = ["l", "long"].map((label) => scoreOf(GOLD.labels.with(2, label)));
      return isClose(answer, [...both.map(({ paper }) => paper.f1), ...both.map(({ err }) => err)], 0.006);
    },
  },
  3: {
    wants: "[precision, recall] at a threshold of 0.8, to two places",
    hint: "Score the predictions on `sample.test`, and read both from `.paper`.",
    async check(answer): Promise<boolean> {
      const sample = await loadDataset("sample"), lookup = await trainModel(sample, { system: "lookup" });
      const { paper } = score(sample.test, await lookup.predict(sample.test, { minConfidence: 0.8 }));
      return isClose(answer, [paper.precision, paper.recall], 0.006);
    },
  },
  4: {
    wants: "a function from (train, test) to a share from 0 to 1",
    hint: "Of the test changes alone, count those whose label no training change has.",
    async check(share: typeof shareWithNewLabel): Promise<boolean | string> {
      const { train, test } = await loadDataset("sample");
      const agrees = (test: Documents): boolean =>
        isClose(share(train, test), shareWithNewLabel(train, test));
      const shouted = test.map(({ tokens, labels }) => ({
        tokens: tokens.map((token) => token.toUpperCase()),
        labels,
      }));
      return agrees(test) &&
        (agrees(shouted) || "Tweets keep their capitals and their labels don't: that is no change.");
    },
  },
};
