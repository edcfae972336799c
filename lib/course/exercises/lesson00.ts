/** The checks of notebook 00's exercises. */
import { commonest } from "../../base/collections.ts";
import { loadDataset } from "../../data/dataset.ts";
import { type LabelledDocument, pairsOf } from "../../data/document.ts";
import { countLabels } from "../../data/label_counts.ts";
import { tokenise } from "../../text/tokenise.ts";
import { type Exercises, isClose } from "./exercise.ts";

type Normalise = (tokens: readonly string[]) => { labels: readonly string[] };

const { train, test } = await loadDataset("sample");

/** The notebook's `normalise`, from some of the training documents. */
function memoryOf(documents: readonly LabelledDocument[]): Normalise {
  const seen = countLabels(documents, "lower");
  return (tokens) => ({
    labels: tokens.map((token) => commonest(seen.get(token) ?? new Map())[0]?.[0] ?? token),
  });
}

function putRight(normalise: Normalise): number {
  const guesses = test.flatMap(({ tokens }) => normalise(tokens).labels);
  return pairsOf(test).filter(([token, label], i) => token !== label && guesses[i] === label).length;
}

/** The tokens that are right as they stand in the documents, and that memory changes. */
function spoiledIn(documents: readonly LabelledDocument[]): string[] {
  const correct = pairsOf(documents).filter(([token, label]) => token === label).map(([token]) => token);
  const { labels } = memoryOf(train)(correct);
  return correct.filter((token, i) => labels[i] !== token);
}

export const EXERCISES: Exercises = {
  1: {
    wants: "a sentence, as a string",
    hint: "It needs a word that `normalise` changes, and that the sample sometimes leaves as it is.",
    check(sentence: string): boolean {
      const spoiled = new Set(spoiledIn([...train, ...test]));
      return tokenise(sentence.toLowerCase()).some(({ text }) => spoiled.has(text));
    },
  },
  2: {
    wants: "a number of tokens",
    hint: "Keep the test pairs whose token equals its label, and count every occurrence.",
    check: (answer) => answer === spoiledIn(test).length,
  },
  3: {
    wants: "a list of four numbers, the changes put right at each size",
    hint: "Learn from `sample.train.slice(0, size)`, and count on the whole test set.",
    check: (answer) =>
      isClose(answer, [50, 100, 200, 400].map((size) => putRight(memoryOf(train.slice(0, size))))),
  },
  4: {
    wants: "a function like `normalise`, from tokens to { tokens, labels }",
    hint: "It puts right no more than `normalise` does. Does it fall back on the token alone for a new pair?",
    check: (normalise: Normalise) => putRight(normalise) > putRight(memoryOf(train)),
  },
};
