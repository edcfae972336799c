import assert from "node:assert/strict";
import { Stopped } from "../../lib/base/errors.ts";
import { datasetOf, loadDataset } from "../../lib/data/dataset.ts";
import { canonicalText } from "../../lib/data/document.ts";
import { trainModel } from "../../lib/models/train.ts";
import { scratch } from "../scratch.ts";

const STAGES = {
  ranker: [
    "Counting the corpus",
    "Indexing the words",
    "Finding candidates",
    "Choosing bins",
    "Sorting into bins",
    "Growing trees",
  ],
  ihs: [
    "Describing tokens",
    "Training the CRF",
    "Counting bigrams",
    "Correcting words",
    "Training the SVM",
    "Calibrating the SVM",
  ],
  jin: [
    "Tagging parts of speech",
    "Finding candidates",
    "Choosing bins",
    "Sorting into bins",
    "Growing the forest",
  ],
};
const { train } = await loadDataset("sample");
// A word list of its own keeps the English one from being indexed again for each training.
const dataset = { ...datasetOf(train.slice(0, 20)), resources: { words: [] } };

for (const [system, stages] of Object.entries(STAGES)) {
  Deno.test(`each stage of training ${system} reports its progress, and Stop ends it there`, async () => {
    using files = scratch();
    const corpus = system === "jin"
      ? undefined
      : files.write("corpus.txt", train.slice(20, 40).map(canonicalText).join("\n"));
    for (const stage of stages) {
      const stop = new AbortController(), tasks = [];
      const progress = ({ task }) => {
        tasks.push(task);
        if (task === stage) stop.abort();
      };
      const monitor = { signal: stop.signal, progress };
      await assert.rejects(trainModel(dataset, { system, preset: "quick", corpus, monitor }), Stopped, stage);
      assert.equal(tasks.indexOf(stage), tasks.length - 1);
    }
  });
}
