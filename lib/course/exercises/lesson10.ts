/** The checks of notebook 10's exercises. */
import { mean, range } from "../../base/collections.ts";
import type { LabelledDocument } from "../../data/document.ts";
import { type Finding, storedFindings, verdictOf } from "../../experiments/claims/findings.ts";
import { type Exercises, isClose, isSameSet } from "./exercise.ts";

type Documents = readonly LabelledDocument[];

const SIZE = 100;

/** Documents of one token that should change, of which the first `right` are put right. F1 is then their share. */
const rightIn = (right: number): Documents =>
  range(SIZE).map((d) => ({ tokens: ["u"], labels: [d < right ? "you" : "ewe"] }));

const nameOf = ({ dataset, comparison }: Finding): string => `${dataset} ${comparison}`;

export const EXERCISES: Exercises = {
  1: {
    wants: "a function from the right labels and two systems' predictions to one redrawn difference",
    hint:
      "Draw as many documents as there are, with replacement, once for each system. Take the second F1 from the first.",
    check(answer: (gold: Documents, first: Documents, second: Documents) => number): boolean | string {
      const gaps = range(500).map(() => answer(rightIn(SIZE), rightIn(60), rightIn(50))), middle = mean(gaps);
      const spread = Math.sqrt(mean(gaps.map((gap) => (gap - middle) ** 2)));
      // Two shares that are drawn apart add their variances.
      const unpaired = Math.sqrt((0.6 * 0.4 + 0.5 * 0.5) / SIZE);
      if (spread < unpaired / 2) return "Your differences vary too little. Do both systems share one draw?";
      return isClose(middle, 0.1, 0.02) && isClose(spread, unpaired, 0.013);
    },
  },
  2: {
    wants: "a function from the right labels and a list of predictions to a number",
    hint:
      "Score each with score(gold, predicted).paper.f1. The best and the worst may be anywhere in the list.",
    check: (answer: (gold: Documents, predictions: Documents[]) => number): boolean =>
      isClose(answer(rightIn(SIZE), [55, 70, 45, 60].map(rightIn)), (70 - 45) / SIZE),
  },
  3: {
    wants: "a list of rows of findings",
    hint: "A comparison holds only if both ends of its interval are within the margin.",
    async check(answer: Finding[]): Promise<boolean> {
      const changed = (await storedFindings()).filter((finding) =>
        finding.claim === "distribution" && verdictOf(finding, { low: -0.01, high: 0.01 }) !== finding.verdict
      );
      return isSameSet(answer.map(nameOf), changed.map(nameOf));
    },
  },
  4: {
    wants: "a function from a curve and n to a score",
    hint:
      "Keep the points whose epoch, which counts from 1, is a multiple of n. Then take the highest test score.",
    check(answer: (curve: { epoch: number; dev: number; test: number }[], n: number) => number): boolean {
      const curve = [0.5, 0.7, 0.6, 0.65, 0.9, 0.55].map((test, i) => ({
        epoch: i + 1,
        dev: 1 - test,
        test,
      }));
      return isClose([1, 2, 3].map((n) => answer(curve, n)), [0.9, 0.7, 0.6]);
    },
  },
};
