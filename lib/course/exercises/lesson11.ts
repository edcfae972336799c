/** The checks of notebook 11's exercises. */
import { commonest, countOf } from "../../base/collections.ts";
import { loadDataset } from "../../data/dataset.ts";
import { countLabels } from "../../data/label_counts.ts";
import { Model } from "../../models/model.ts";
import type { RankerReport } from "../../systems/ranker/report.ts";
import { tokenise } from "../../text/tokenise.ts";
import { storedRun } from "../course.ts";
import { type Exercises, isClose } from "./exercise.ts";

const SENTENCE = "ee hurt his l shuolder on a lad der, 37'h x 2 ft l.";

export const EXERCISES: Exercises = {
  1: {
    wants: "a source: a function from a token and `known` to a list of words",
    hint:
      "Keep the entries of known.words that start with the token, and take the three with the highest counts.",
    async check(source: (token: string, known: object) => string[]) {
      const { train } = await loadDataset("sample");
      const words = countOf(train.flatMap(({ labels }) => labels.join(" ").split(" ")).filter(Boolean));
      const known = { labels: countLabels(train, "lower"), words };
      return ["equip", "hyd", "con", "sho", "qqq"].every((token) => {
        const best = commonest(words).filter(([word]) => word.startsWith(token)).slice(0, 3);
        // Words that are equally common may stand in for each other.
        const counts = [...new Set(source(token, known))].map((word) =>
          word.startsWith(token) && words.get(word) || 0
        );
        return isClose(counts.sort((a, b) => b - a), best.map(([, count]) => count));
      });
    },
  },
  2: {
    wants: "a function from two labels to how often the second follows the first in sample.train",
    hint:
      "Count neighbours among the labels, not the tokens, within each document. A pair that never occurs gives 0.",
    async check(timesAfter: (before: string, candidate: string) => number) {
      const { train } = await loadDataset("sample");
      const count = (before: string, candidate: string): number =>
        train.flatMap(({ labels }) =>
          labels.filter((label, i) => label === candidate && labels[i - 1] === before)
        ).length;
      return ["his", "feet", "the", "."].every((before) =>
        ["left", "long", "employee", "qqq"].every((candidate) =>
          timesAfter(before, candidate) === count(before, candidate)
        )
      );
    },
  },
  3: {
    wants: "{ model, label }: the model, and the label that it gives 37'h",
    hint: "Have the model predict the sentence's tokens, and read the label in that token's place.",
    async check({ model, label }: { model: Model; label: string }) {
      if (!(model instanceof Model) || model.info.config.settings.without !== "patterns") {
        return 'The model must be a ranker trained with without: "patterns".';
      }
      const tokens = tokenise(SENTENCE, model.tokenStyle).map(({ text }) => text);
      const [predicted] = await model.predict([{ tokens }]);
      return label === predicted!.labels[tokens.indexOf("37'h")];
    },
  },
  4: {
    wants: "the row of reports[1].thresholds that is nearest to the best threshold",
    hint:
      "An edit of confidence p is wrong with chance 1 - p. At which p does making it cost as much as holding it back?",
    async check(row: RankerReport["thresholds"][number]) {
      const { artefacts } = await storedRun({ dataset: "us-accidents-1k", system: "ranker" });
      const imbalance = ({ threshold: p }: typeof row): number => Math.abs(10 * (1 - p) - p);
      const best = (artefacts.ranker as RankerReport).thresholds.reduce((a, b) =>
        imbalance(b) < imbalance(a) ? b : a
      );
      return isClose([row.threshold, row.precision, row.recall], [
        best.threshold,
        best.precision,
        best.recall,
      ], 0.005);
    },
  },
};
