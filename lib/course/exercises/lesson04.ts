/** The checks of notebook 04's exercises. */
import { countOf, mean } from "../../base/collections.ts";
import { loadDataset } from "../../data/dataset.ts";
import { pairsOf } from "../../data/document.ts";
import { cooccurrenceMatrix, cooccurrenceRow } from "../../embeddings/cooccurrence/matrix.ts";
import { principalComponents } from "../../embeddings/cooccurrence/pca.ts";
import { cosine, dot } from "../../embeddings/vectors/table.ts";
import { type Exercises, isClose, isSameSet } from "./exercise.ts";
import { areRanked } from "./trained.ts";

const DOCUMENTS = ["ee cut finger", "ee cut thumb ee fainted", "repl belt", "ee repl belt roller"]
  .map((text) => text.split(" "));
const COUNTS = cooccurrenceMatrix(DOCUMENTS, "cumulative");

export const EXERCISES: Exercises = {
  1: {
    wants: "a list of words",
    hint:
      "Two vectors point the same way if their cosine is 1. What can't a change of the columns' scales turn?",
    check(answer): boolean {
      const tfidf = cooccurrenceMatrix(DOCUMENTS, "tfidf");
      const turn = (word: string): number =>
        cosine(cooccurrenceRow(COUNTS, word), cooccurrenceRow(tfidf, word));
      return isSameSet(answer, COUNTS.words.filter((word) => isClose(turn(word), 1)));
    },
  },
  2: {
    wants: "the direction, as a list of four numbers of length 1",
    hint: "It must be at right angles to the first. Take each row's part along that away before you search.",
    async check(direction: number[]): Promise<boolean> {
      const along = COUNTS.words.map((word) => dot(cooccurrenceRow(COUNTS, word), direction));
      const places = (await principalComponents(COUNTS, 2)).rows.map((row) => row[1]!);
      return [1, -1].some((sign) =>
        isClose(along.map((place) => sign * (place - mean(along))), places, 0.02)
      );
    },
  },
  3: {
    wants: "a list of the three models, from the worst to the best",
    hint: "Order them by F1 (paper) on `sample.test`, which `compareOn` shows.",
    check: (answer) => areRanked(answer, "embedding.width", [4, 16, 128]),
  },
  4: {
    wants: "a list of the tokens that need a change somewhere in `part.train` and have a twin there",
    hint: "Build the matrix from `part.train`, and group its words by their rows.",
    async check(answer): Promise<boolean> {
      const train = (await loadDataset("sample")).train.slice(0, 250);
      const matrix = cooccurrenceMatrix(train.map(({ tokens }) => tokens), "cumulative");
      const keyOf = (word: string): string => cooccurrenceRow(matrix, word).join();
      const copies = countOf(matrix.words.map(keyOf));
      const errors = pairsOf(train).filter(([token, label]) => token !== label).map(([token]) => token);
      return isSameSet(answer, errors.filter((token) => copies.get(keyOf(token))! > 1));
    },
  },
};
