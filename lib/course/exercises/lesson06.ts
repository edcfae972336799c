/** The checks of notebook 06's exercises. */
import { countOf, mean, range } from "../../base/collections.ts";
import { loadDataset } from "../../data/dataset.ts";
import type { Document } from "../../data/document.ts";
import { cosine, dot } from "../../embeddings/word_vectors.ts";
import type { Model } from "../../models/model.ts";
import { WordTagger } from "../../systems/word_gru/tagger.ts";
import { byHand } from "../inside/by_hand.ts";
import { type Exercises, isClose, isSameSet } from "./exercise.ts";
import { trainedAnswer, unusedDocuments } from "./trained_answer.ts";

/** The notebook's model gives the unigram the weight of this many sightings. */
const SMOOTHING = 20;

async function backwardPerplexity(): Promise<number> {
  const { train, test } = await loadDataset("sample");
  const stepsIn = ({ tokens }: Document): { word: string; next: string; pair: string }[] =>
    tokens.map((word, k) => ({ word, next: tokens[k + 1] ?? "", pair: `${word} ${tokens[k + 1] ?? ""}` }));
  const steps = train.flatMap(stepsIn);
  const [words, nexts, pairs] = (["word", "next", "pair"] as const).map((key) =>
    countOf(steps.map((step) => step[key]))
  );
  const logChances = test.flatMap(stepsIn).map(({ word, next, pair }) => {
    const unigram = ((words!.get(word) ?? 0) + 1) / (steps.length + words!.size + 1);
    return Math.log(((pairs!.get(pair) ?? 0) + SMOOTHING * unigram) / ((nexts!.get(next) ?? 0) + SMOOTHING));
  });
  return Math.exp(-mean(logChances));
}

const ASKED = "tried 2 lift it", OTHERS = ["went 2 the shop", "lifted 2 bags", "cut 2 fingers"];

async function nearestSentence(tagger: WordTagger): Promise<string> {
  const vectorIn = async (text: string): Promise<Float32Array> =>
    (await tagger.vectorsOf(["2"], [{ tokens: text.split(" ") }]))[0]!;
  const asked = await vectorIn(ASKED);
  const cosines = await Array.fromAsync(OTHERS, async (text) => cosine(asked, await vectorIn(text)));
  return OTHERS[cosines.indexOf(Math.max(...cosines))]!;
}

/** The words, from 1 to 5, that reach the forward state of layer 2 at word 2. */
function heardOf({ stacked }: { stacked: boolean }): number[] {
  const words = range(5).map((i) => i + 1);
  const forward = (t: number): number[] => words.filter((word) => word <= t);
  const backward = (t: number): number[] => words.filter((word) => word >= t);
  return forward(2).flatMap((t) => [...forward(t), ...stacked ? backward(t) : []]);
}

export const EXERCISES: Exercises = {
  1: {
    wants: "a number, to the nearest whole one",
    hint: "Reverse each document, in training and in the test, and the forward code is the backward model.",
    check: async (answer: number) => isClose(answer, await backwardPerplexity(), 1),
  },
  2: {
    wants: "{ model, nearest }: a tagger over ELMo, and one of the other three sentences",
    hint:
      `Call likeness with the word "2", and find the largest cosine in the row of "${ASKED}" but its own.`,
    async check({ model, nearest }: { model?: Model; nearest: string }): Promise<boolean | string> {
      const tagger = model?.normaliser;
      if (!(tagger instanceof WordTagger) || model?.info.config.embedding !== "elmo") {
        return "The notebook's elmo will do as the model.";
      }
      return nearest === await nearestSentence(tagger);
    },
  },
  3: {
    wants: "{ elmo, stacked }: two lists of numbers from 1 to 5",
    hint: "Layer 2 has read layer 1's states at words 1 and 2. In the stack, those have a backward half.",
    check: ({ elmo, stacked }: Record<string, number[]>) =>
      isSameSet(elmo, heardOf({ stacked: false })) && isSameSet(stacked, heardOf({ stacked: true })),
  },
  4: trainedAnswer({
    figure: "f1",
    isAsked: ({ system, embedding }) => system === "word-gru" && embedding === "bert",
    howToTrain: 'Train it with trainWordGru(datasetOf(sample.train.slice(0, 150)), { embedding: "bert" }).',
    gold: unusedDocuments,
    hint: "Score it on sample.train.slice(150), and take F1 (paper).",
  }),
  5: {
    wants:
      "a function (queries, keys) that returns a row of shares for each query, with a share for every key",
    hint:
      "Hide the later keys before the softmax, so that each row still adds up to 1. Keep the square root.",
    check(attention: (queries: number[][], keys: number[][]) => unknown): boolean {
      const queries = [[1, 0, 2], [0.5, -1, 0], [2, 1, 1]], keys = [[0, 1, 1], [2, 0, -1], [1, 1, 0.5]];
      const right = queries.map((query, i) =>
        byHand.softmax(keys.map((key, j) => j > i ? -Infinity : dot(query, key) / Math.sqrt(key.length)))
      );
      return isClose(attention(queries, keys), right);
    },
  },
};
