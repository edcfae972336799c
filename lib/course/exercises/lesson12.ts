/** The checks of notebook 12's exercises. */
import { scoreCleaner, trainCleaner } from "../../annotate/corrections.ts";
import { commonest, countOf, mean } from "../../base/collections.ts";
import { datasetOf, loadDataset } from "../../data/dataset.ts";
import { type Document, type LabelledDocument, pairsOf } from "../../data/document.ts";
import type { Model } from "../../models/model.ts";
import { trainModel } from "../../models/train.ts";
import { normalise } from "../../normalise/mod.ts";
import { isEnglish } from "../../spelling/english.ts";
import { playgroundRows } from "../explorers/playground.ts";
import { type Exercises, isClose, isSameSet } from "./exercise.ts";
import { scoresOf } from "./trained.ts";

const sample = await loadDataset("sample");

export const EXERCISES: Exercises = {
  1: {
    wants: "the ranker's F1 (paper) from the first 50 reports, to two places",
    hint: "Train on `datasetOf(sample.train.slice(0, 50))`, and score on `sample.test`.",
    async check(answer): Promise<boolean> {
      const model = await trainModel(datasetOf(sample.train.slice(0, 50)), {
        system: "ranker",
        preset: "quick",
      });
      return isClose([answer], await scoresOf([model]), 0.006);
    },
  },
  2: {
    wants: "the trained ranker",
    hint: "For xcut it does not waver between cross-cut and crosscut. Do its training labels hold both?",
    async check(model: Model): Promise<boolean> {
      const rows = await playgroundRows({ model }, "fell in the last xcut");
      const likely = rows.filter(({ token, probability = 0 }) => token === "xcut" && probability > 0.01);
      return ["cross-cut", "crosscut"].every((spelling) => likely.some(({ label }) => label === spelling));
    },
  },
  3: {
    wants: "a function from (text, model) to a list of the words whose edits are held back",
    hint:
      "Clean the text with the model that you are given, and look at each edit's `confidence` and `from`.",
    async check(heldBack: (text: string, model: Model) => Promise<string[]>): Promise<boolean> {
      const model = await trainModel(sample, { system: "lookup" }), text = "ee hurt his l foot at # 4 pmp";
      const [all, sure] = [
        await normalise(text, { model }),
        await normalise(text, { model, minConfidence: 0.9 }),
      ];
      const held = all.edits.filter(({ start }) => !sure.edits.some((edit) => edit.start === start));
      return isSameSet(await heldBack(text, model), held.map(({ from }) => from));
    },
  },
  4: {
    wants: "[the share of tokens changed in the kept reports, the share in the others], to two places",
    hint: "Split `sample.train` by whether a token that is all letters fails `isEnglish`.",
    check(answer): boolean {
      const isKept = ({ tokens }: Document): boolean =>
        tokens.some((token) => /^\p{L}+$/u.test(token) && !isEnglish(token));
      const shares = [true, false].map((kept) =>
        mean(
          pairsOf(sample.train.filter((report) => isKept(report) === kept)).map(([token, label]) =>
            Number(token !== label)
          ),
        )
      );
      return isClose(answer, shares, 0.006);
    },
  },
  5: {
    wants:
      "[the share that last month's 50 terms cover, the share that all of its terms cover], to two places",
    hint:
      "Rank the terms by their errors in `sample.train`, and count occurrences in `sample.test`, not terms.",
    check(answer): boolean {
      const wrong = (documents: readonly LabelledDocument[]): string[] =>
        pairsOf(documents).filter(([token, label]) => token !== label).map(([token]) => token);
      const shares = [50, Infinity].map((limit) => {
        const answered = new Map(commonest(countOf(wrong(sample.train)), limit));
        return mean(wrong(sample.test).map((token) => Number(answered.has(token))));
      });
      return isClose(answer, shares, 0.011);
    },
  },
  6: {
    wants: "[the share of errors removed in the rows that it learned from, the share in the next 100]",
    hint: "Give `scoreCleaner` the model as `{ model }`, and read `removed`. Train at the `quick` preset.",
    async check(answer): Promise<boolean> {
      const rows = sample.train.map(({ tokens, labels }) => ({
        raw: tokens.join(" "),
        right: labels.join(" "),
      }));
      const parts = [rows.slice(0, 100), rows.slice(100, 200)], shares: number[] = [];
      using model = await trainCleaner(parts[0]!, { preset: "quick" });
      for (const part of parts) shares.push((await scoreCleaner(part, { model })).removed);
      return isClose(answer, shares, 0.011);
    },
  },
};
