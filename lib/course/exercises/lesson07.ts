/** The checks of notebook 07's exercises. */
import { loadDataset } from "../../data/dataset.ts";
import { type LabelledDocument, pairsOf } from "../../data/document.ts";
import { cosine, pretrainVectors } from "../../embeddings/word_vectors.ts";
import { type Exercises, isClose } from "./exercise.ts";

type ClassOf = (pair: readonly [token: string, label: string]) => string;
type Mend = (predicted: LabelledDocument, known: ReadonlySet<string>) => LabelledDocument;

const sample = await loadDataset("sample"), train = pairsOf(sample.train), test = pairsOf(sample.test);

function withNoClass(classOf: ClassOf): typeof test {
  const classes = new Set(train.map((pair) => classOf(pair)));
  return test.filter((pair) => !classes.has(classOf(pair)));
}

export const EXERCISES: Exercises = {
  1: {
    wants: "a precision, to two places",
    hint: "A token whose label is no class must become some other word. That is a change, and a wrong one.",
    check(answer): boolean {
      const lost = withNoClass(([, label]) => label);
      const right = test.filter((pair) => pair[0] !== pair[1] && !lost.includes(pair)).length;
      return isClose(answer, right / (right + lost.length), 0.006);
    },
  },
  2: {
    wants: "a function from a predicted document and a Set of the known tokens to the mended document",
    hint: "A known token keeps its predicted label, right or wrong. Any other is its own label.",
    check(mend: Mend): boolean {
      const tokens = ["ee", "thawed", "l", "pipe"], known = new Set(["ee", "l", "pipe"]);
      const { labels } = mend({ tokens, labels: ["employee", "ankle", "long", "pipe"] }, known);
      return labels.join() === "employee,thawed,long,pipe";
    },
  },
  3: {
    wants: "a function like `withSelf`, from [token, label] to a class",
    hint:
      "As many test tokens have no class as with `withSelf`, or more. Does a correct word still get <SELF>?",
    check(classOf: ClassOf): boolean | string {
      if (classOf(["10'h", "10' high"]) !== classOf(["8'h", "8' high"])) {
        return "10'h and 8'h still have two classes.";
      }
      const meanings = Map.groupBy([...train, ...test], (pair) => JSON.stringify([pair[0], classOf(pair)]));
      const vague = [...meanings.values()].find((pairs) => pairs.some(([, label]) => label !== pairs[0]![1]));
      if (vague) return `A token and its class must tell its label, and for ${vague[0]![0]} they don't.`;
      return withNoClass(classOf).length <
        withNoClass(([token, label]) => token === label ? "<SELF>" : label).length;
    },
  },
  4: {
    wants: "the cosine of 10'h and 8'h, to two places",
    hint: 'Take the vectors from `pretrainVectors("fasttext", sample, { preset: "quick" })`.',
    async check(answer): Promise<boolean> {
      const vectors = await pretrainVectors("fasttext", sample, { preset: "quick" });
      return isClose(answer, cosine(vectors.vectorOf("10'h"), vectors.vectorOf("8'h")), 0.011);
    },
  },
};
