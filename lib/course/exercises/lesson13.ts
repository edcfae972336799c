/** The checks of notebook 13's exercises. */
import { datasetOf } from "../../data/dataset.ts";
import type { RunRecord } from "../../experiments/record.ts";
import { trainModel, type TrainOptions } from "../../models/train.ts";
import { type Exercises, isClose } from "./exercise.ts";

const SWAPS = [["gaurd", "guard"], ["hte", "the"], ["ladedr", "ladder"], ["rihgt", "right"], [
  "belt",
  "betl",
]] as const;
const OTHERS = [["guard", "guard"], ["gard", "guard"], ["duarg", "guard"], ["geerd", "guard"], [
  "ugadr",
  "guard",
]] as const;

export const EXERCISES: Exercises = {
  1: {
    wants: "a function from two words to true or false",
    hint:
      "Just two letters must differ, they must be neighbours, and they may be the first two or the last two.",
    check: (isSwap: (a: string, b: string) => boolean) =>
      SWAPS.every(([a, b]) => isSwap(a, b)) && !OTHERS.some(([a, b]) => isSwap(a, b)),
  },
  2: {
    wants: "the post-processor",
    hint: "By default it should snap `laddr` and leave `pmp`. With `shortest` at 3 it should snap both.",
    async check(snap: NonNullable<TrainOptions["post"]>[number]): Promise<boolean> {
      const words = ["pump", "ladder"], dataset = datasetOf([{ tokens: words, labels: words }]);
      const labelsWith = async (settings: TrainOptions["settings"]): Promise<string> => {
        const model = await trainModel(dataset, { system: "lookup", post: [snap], settings });
        return (await model.predict([{ tokens: ["pmp", "laddr"] }]))[0]!.labels.join(" ");
      };
      return await labelsWith({}) === "pmp ladder" &&
        await labelsWith({ [`${snap.name}.shortest`]: 3 }) === "pump ladder";
    },
  },
  3: {
    wants: "{ plain, snapped, difference }: the two runs, and the second's F1 less the first's",
    hint: "Take `difference` from `pairedDifference`, with the snapped predictions first.",
    check(
      { plain, snapped, difference }: { plain: RunRecord; snapped: RunRecord; difference: number },
    ): boolean | string {
      if ([plain, snapped].some(({ config }) => config.split !== "dev")) {
        return "Leave the test set shut: use `dev: true`.";
      }
      if (
        [plain, snapped].some(({ config }) => config.system !== "lookup") || plain.config.post ||
        !snapped.config.post
      ) {
        return "Both runs must be of the lookup system, and only the second has `post`.";
      }
      return isClose(difference, snapped.scores.model.paper.f1 - plain.scores.model.paper.f1, 0.0011);
    },
  },
};
