/** The checks of notebook 05's exercises. */
import { mean } from "../../base/collections.ts";
import type { Settings } from "../../base/settings.ts";
import { loadDataset } from "../../data/dataset.ts";
import {
  correctionRanks,
  cosine,
  dot,
  pretrainVectors,
  type VectorTable,
} from "../../embeddings/word_vectors.ts";
import { arithmetic } from "../arithmetic.ts";
import { type Exercises, isClose } from "./exercise.ts";

const ROUNDING = 0.001;

function pretrain(name: string, settings: Settings): Promise<VectorTable> {
  return pretrainVectors(name, "sample", { preset: "quick", settings });
}

async function rankOf(name: string, settings: Settings): Promise<number> {
  const { train } = await loadDataset("sample");
  return correctionRanks(await pretrain(name, settings), train).meanReciprocalRank;
}

type Learn = (pieces: number[][], context: number[], label: number, rate: number) => unknown;

function stepsRightly(learn: Learn, label: number, rate: number): boolean {
  const pieces = [[0.5, -1], [0.25, 2], [1, 0.5]], context = [-0.5, 0.75];
  const word = context.map((_, j) => mean(pieces.map((piece) => piece[j]!)));
  const step = rate * (label - arithmetic.sigmoid(dot(word, context)));
  const moved = (vector: number[], along: number[]): number[] => vector.map((x, j) => x + step * along[j]!);
  const right = [...pieces.map((piece) => moved(piece, context)), moved(context, word)];
  learn(pieces, context, label, rate);
  return isClose([...pieces, context], right);
}

export const EXERCISES: Exercises = {
  1: {
    wants: '"left", "rt" or "belt"',
    hint: "Skip-gram knows only a word's company. Which of the three has the same words on each side as lt?",
    async check(answer: string): Promise<boolean> {
      const vectors = await pretrain("word2vec", { window: 1 });
      const closeness = (word: string): number => cosine(vectors.vectorOf("lt"), vectors.vectorOf(word));
      return answer === ["left", "rt", "belt"].sort((a, b) => closeness(b) - closeness(a))[0];
    },
  },
  2: {
    wants: "a number, to three decimals",
    hint:
      'Pre-train "word2vec" at the quick preset with that window, and give the vectors to correctionRanks.',
    check: async (answer: number) => isClose(answer, await rankOf("word2vec", { window: 1 }), ROUNDING),
  },
  3: {
    wants: "two numbers, to three decimals: [with 100 buckets, from 2 characters]",
    hint: "Change one setting at a time, at the quick preset, and measure on sample.train.",
    async check(answer: number[]): Promise<boolean> {
      const right = [await rankOf("fasttext", { buckets: 100 }), await rankOf("fasttext", { shortest: 2 })];
      return isClose(answer, right, ROUNDING);
    },
  },
  4: {
    wants: "a function (pieces, context, label, rate) that changes its arrays of any width",
    hint:
      "Find the mean and the error first. The pieces move along the old context, and the context along the old mean.",
    check: (learn: Learn) => stepsRightly(learn, 1, 0.1) && stepsRightly(learn, 0, 0.5),
  },
};
