/** The checks of notebook 02b's exercises. */
import { range } from "../../base/collections.ts";
import { randomVectors } from "../../embeddings/random.ts";
import { toyTagger } from "../toy_tagger.ts";
import { type Exercises, isClose } from "./exercise.ts";

/** By finite differences, with a nudge that is large enough for 32-bit numbers. */
async function slopesAlongWord(): Promise<number[]> {
  const toy = await toyTagger({ inputs: 4, hidden: 3, labels: 4 });
  const word = [...randomVectors("normal", { width: 4 }).vectorOf("ee")], nudge = 0.02;
  const lossAt = (i: number, change: number): Promise<number> =>
    toy.loss([[word.with(i, word[i]! + change)]], [[1]]);
  return await Promise.all(
    range(4).map(async (i) => (await lossAt(i, nudge) - await lossAt(i, -nudge)) / (2 * nudge)),
  );
}

function settledStep(rate: number, momentum: number): number {
  return rate * range(5000).reduce((velocity) => momentum * velocity + 1, 0);
}

function keptByEarlyStopping(losses: readonly number[], patience: number): number {
  let best = 0;
  for (let i = 1; i < losses.length && i - best <= patience; i++) if (losses[i]! < losses[best]!) best = i;
  return best;
}

export const EXERCISES: Exercises = {
  1: {
    wants: "a list of four numbers",
    hint: "The word acts by six routes: through the U of each of three sums, in each of two directions.",
    check: async (answer) => isClose(answer, await slopesAlongWord(), 1e-3),
  },
  2: {
    wants: "a function from a rate and a momentum to the length of a step",
    hint: "The velocity has settled when momentum * velocity + 1 is the velocity again.",
    check: (stepOf: (rate: number, momentum: number) => number) =>
      [[0.5, 0], [0.1, 0.9], [2, 0.5], [0.3, 0.95]].every(([rate, momentum]) =>
        isClose(stepOf(rate!, momentum!), settledStep(rate!, momentum!), 1e-3)
      ),
  },
  3: {
    wants: "a function from a list of numbers and a limit to a list of numbers",
    hint:
      "Shrink every number by the same factor, so that the direction is kept and the length is the limit.",
    check(clip: (gradient: number[], limit: number) => number[]) {
      const short = [[0.3, -0.4], [0, 0]], long = [[3, -4], [0.9, 0.9, -0.9], [100, 1, 0]];
      if (!short.every((gradient) => isClose(clip([...gradient], 1), gradient))) {
        return "A gradient within the limit, even one of zeros, must stay as it is.";
      }
      return [0.5, 1].every((limit) =>
        long.every((gradient) =>
          isClose(clip([...gradient], limit), gradient.map((d) => d * limit / Math.hypot(...gradient)))
        )
      );
    },
  },
  4: {
    wants: "a function from a list of losses and a patience to a position in the list",
    hint:
      "Once `patience` losses in a row fail to beat the best, training stops, and later ones are never seen.",
    check: (kept: (losses: number[], patience: number) => number) =>
      [[5, 4, 3, 2], [1, 2, 3], [5, 3, 4, 2, 6, 7, 1], [5, 3, 4, 3.5, 6, 1, 2]].every((losses) =>
        [1, 2, 3, 10].every((patience) =>
          kept([...losses], patience) === keptByEarlyStopping(losses, patience)
        )
      ),
  },
};
