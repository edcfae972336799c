/** The checks of notebook 02's exercises. */
import { range } from "../../base/collections.ts";
import { loadDataset } from "../../data/dataset.ts";
import { pairsOf } from "../../data/document.ts";
import { randomVectors } from "../../embeddings/random.ts";
import { Model } from "../../models/model.ts";
import { toyTagger } from "../toy_tagger.ts";
import { type Exercises, isClose, isSameSet } from "./exercise.ts";

function lastState(z: number, r: number): number {
  return [2, 0, 0, -1].reduce((h, x) => (1 - z) * h + z * Math.tanh(x + r * h), 0);
}

async function columnsThatPaddingChanges(): Promise<number[]> {
  const toy = await toyTagger({ inputs: 4, hidden: 3, labels: 3 }),
    embedding = randomVectors("normal", { width: 4 });
  const vectors = ["he", "injured", "his", "l", "leg"].map((word) => [...embedding.vectorOf(word)]);
  const plain = await toy.states(vectors),
    padded = await toy.states([...vectors, ...range(5).map(() => [0, 0, 0, 0])]);
  return range(6).filter((column) =>
    plain.some((state, t) => !isClose(padded[t]![column], state[column]!, 1e-4))
  );
}

const wasTrainedWith = (model: unknown, setting: string, value: unknown): boolean =>
  model instanceof Model && model.info.config.settings[setting] === value;

export const EXERCISES: Exercises = {
  1: {
    wants: "a list of three numbers, the last state for each pair of gates",
    hint:
      "Start from h = 0, and hand each step's h to the next. In the paper's form, z is the share of the candidate.",
    check: (answer) => isClose(answer, [lastState(0, 1), lastState(1, 0), lastState(0.5, 1)], 0.005),
  },
  2: {
    wants: "a list of the state's columns that change, numbered from 0",
    hint: "Which of the two GRUs meets the padding before it meets the words?",
    check: async (answer) => isSameSet(answer, await columnsThatPaddingChanges()),
  },
  3: {
    wants: "a list of the two models, first the one whose loss ends lower",
    hint: "The last point of model.info.curve has the loss at the end.",
    check(models: Model[]) {
      const has = (setting: string, value: number): boolean =>
        models.some((model) => wasTrainedWith(model, setting, value));
      if (!Array.isArray(models) || models.length !== 2 || !has("epochs", 30) || !has("rate", 0.1)) {
        return "One model must be trained for 30 epochs, and the other at a rate of 0.1.";
      }
      const [first, second] = models.map(({ info }) => info.curve.at(-1)!.loss);
      return first! < second!;
    },
  },
  4: {
    wants: "{ model, spoiled }: the model, and the number of tokens",
    hint: "Count the test tokens whose right label is the token itself, and whose predicted label is not.",
    async check({ model, spoiled }: { model: Model; spoiled: number }) {
      if (!wasTrainedWith(model, "self", false)) return "The model must be trained with self: false.";
      const { test } = await loadDataset("sample"), predicted = pairsOf(await model.predict(test));
      return spoiled ===
        pairsOf(test).filter(([token, label], i) => token === label && predicted[i]![1] !== token).length;
    },
  },
};
