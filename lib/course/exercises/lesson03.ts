/** The checks of notebook 03's exercises. */
import { randomVectors } from "../../embeddings/random.ts";
import { cosine } from "../../embeddings/vectors/table.ts";
import { type Exercises, isClose, isSameSet } from "./exercise.ts";
import { areRanked, modelsIn, scoresOf } from "./trained.ts";

const sigmoid = (x: number): number => 1 / (1 + Math.exp(-x));

export const EXERCISES: Exercises = {
  1: {
    wants: "a cosine, to two places",
    hint: 'Take both vectors from `randomVectors("normal").vectorOf`.',
    check(answer): boolean {
      const { vectorOf } = randomVectors("normal");
      return isClose(answer, cosine(vectorOf("sholdr"), vectorOf("sholder")), 0.006);
    },
  },
  2: {
    wants: "a list of the three models, from the worst to the best",
    hint: "Order them by F1 (paper) on `sample.test`, which `compareOn` shows.",
    check: (answer) => areRanked(answer, "embedding.width", [4, 16, 256]),
  },
  3: {
    wants: "a function from a gate's input to the sigmoid's slope there",
    hint: "The slope is greatest at 0, and can be written with the sigmoid's own value.",
    check: (slope: (x: number) => number) =>
      [-3, 0, 1, 10].every((x) => isClose(slope(x), (sigmoid(x + 1e-4) - sigmoid(x - 1e-4)) / 2e-4, 1e-4)),
  },
  4: {
    wants:
      "{ models, gap }: the three learned models, and their highest F1 less their lowest, to three places",
    hint: "The gap is in F1 (paper) on `sample.test`.",
    async check(answer: { models: unknown; gap: number }): Promise<boolean | string> {
      const models = await modelsIn(answer.models), seeds = models.map(({ info }) => info.config.seed);
      if (!isSameSet(seeds, [1, 2, 3])) return `Your models have the seeds ${seeds.join(", ")}.`;
      const scores = await scoresOf(models);
      return isClose(answer.gap, Math.max(...scores) - Math.min(...scores), 0.0011);
    },
  },
};
