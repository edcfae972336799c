import assert from "node:assert/strict";
import * as fc from "fast-check";
import { range, sum } from "../../lib/base/collections.ts";
import { type Dataset, datasetOf, loadDataset } from "../../lib/data/dataset.ts";
import { type LabelledDocument, mapDocument } from "../../lib/data/document.ts";
import { score } from "../../lib/evaluation/metrics.ts";
import { findTable } from "../../lib/experiments/find_table.ts";
import { rankerTable } from "../../lib/experiments/tables/ranker.ts";
import { loadModel, type Model } from "../../lib/models/model.ts";
import { trainModel, type TrainOptions } from "../../lib/models/train.ts";
import { spansOf } from "../../lib/systems/ranker/memory.ts";
import { type Ranker, ranker, rankerReport } from "../../lib/systems/ranker/mod.ts";
import { scratch } from "../scratch.ts";

const train = (dataset: Dataset, options: TrainOptions = {}) =>
  trainModel(dataset, { system: "ranker", preset: "quick", ...options });
const rankerOf = (model: Model) => model.normaliser as Ranker;
const corrected = async (model: Model, text: string) =>
  (await model.predict([{ tokens: text.split(" ") }]))[0]!.labels.filter(Boolean).join(" ");
/** `a>b` is a token with its label, and `_` a space in the label. */
function labelled(text: string): LabelledDocument {
  const pairs = text.split(" ").map((pair) => pair.split(">"));
  return {
    tokens: pairs.map(([token]) => token!),
    labels: pairs.map((pair) => pair.at(-1)!.replaceAll("_", " ")),
  };
}
async function gainOverLookup(dataset: Dataset, model: Model) {
  const lookup = await trainModel(dataset, { system: "lookup" });
  const err = async (each: Model) =>
    score(dataset.test, await each.predict(dataset.test), each.convention).err;
  return await err(model) - await err(lookup);
}

const sample = await loadDataset("sample"), model = await train(sample);
const few = datasetOf(sample.train.slice(0, 200), sample.test);

Deno.test("the ranker's scores are pinned to its version", async () => {
  const edits = (await model.propose(sample.test)).flat();
  const confidence = Number(sum(edits.map((edit) => edit.confidence)).toFixed(2));
  assert.deepEqual({ version: ranker.version, edits: edits.length, confidence }, {
    version: 2,
    edits: 312,
    confidence: 298.98,
  });
});

Deno.test("it gives labels that training never gave those tokens", async () => {
  const cases = {
    "his shuolder hurt": "his shoulder hurt",
    "the lad der fell": "the ladder fell",
    "a rock 37'h fell": "a rock 37' high fell",
    "he cut hisknee": "he cut his knee",
  };
  for (const [text, wanted] of Object.entries(cases)) assert.equal(await corrected(model, text), wanted);
  assert.ok(!rankerOf(model).hasSeen("shuolder", "shoulder") && rankerOf(model).hasSeen("EE", "employee"));
  assert.ok(await gainOverLookup(sample, model) > 0.08);
});

Deno.test("context settles a token with several labels", async () => {
  assert.equal(await corrected(model, "he hurt his l knee"), "he hurt his left knee");
  assert.equal(await corrected(model, "a rock 4 ft l x 2 ft wide"), "a rock 4 ft long x 2 ft wide");
});

Deno.test("it beats the lookup table in another alphabet, from the training file alone", async () => {
  const cyrillic = (document: LabelledDocument) =>
    mapDocument(
      document,
      (text) => text.replace(/[a-z]/g, (c) => String.fromCharCode(c.charCodeAt(0) + 975)),
    );
  const dataset = datasetOf(few.train.map(cyrillic), few.test.map(cyrillic));
  assert.ok(await gainOverLookup(dataset, await train(dataset)) > 0.04);
});

Deno.test("with next to no data it acts as the lookup table", async () => {
  const one = await train(datasetOf([labelled("ee>employee hit the con>conveyor veyor>")]));
  assert.equal(await corrected(one, "the con veyor hit ee hard"), "the conveyor hit employee hard");
  assert.equal(
    await corrected(await train(datasetOf([labelled("all is well")])), "all is wel"),
    "all is wel",
  );
});

Deno.test("cased labels: capitals are learned, for unseen words too, and survive saving", async () => {
  const recase = ({ tokens, labels }: LabelledDocument) => ({
    tokens: tokens.map((token) => token.toUpperCase()),
    labels: labels.map((label, i) =>
      i === 0 ? label.replace(/^./, (c) => c.toUpperCase()) : label.replace(/^psi$/, "PSI")
    ),
  });
  using files = scratch();
  await (await train(datasetOf([...few.train, labelled("at 80 psi")].map(recase)))).save(files.path("model"));
  assert.equal(
    await corrected(await loadModel(files.path("model")), "ZEBRAS HIT EE AT 90 PSI"),
    "Zebras hit employee at 90 PSI",
  );
});

Deno.test("a word list, a corpus and a lexicon each add candidates, and can be switched off", async () => {
  using files = scratch();
  const given = {
    words: files.write("words.txt", "ophthalmologist\n"),
    corpus: files.write("corpus.txt", range(5).map((i) => `the Zamboni hit gate ${i}\n`).join("")),
    lexicon: files.write("lexicon.csv", "qqv,quick valve\n"),
  };
  const offered = (each: Model) =>
    rankerOf(each).explain(["opthalmologist", "zambonni", "qqv"]).flat().map(({ candidate }) => candidate)
      .filter((text) => ["ophthalmologist", "zamboni", "quick valve"].includes(text));
  const helped = await train(few, given);
  assert.equal(offered(helped).length, 3);
  assert.equal(await corrected(helped, "the qqv stuck"), "the quick valve stuck");
  assert.deepEqual(
    offered(await train(few, { words: given.words, settings: { without: "Edits, sound,completions" } })),
    [],
  );
  await assert.rejects(
    train(few, { settings: { without: "sonud" } }),
    /Unknown part of the ranker "sonud".*sound/,
  );
});

Deno.test("a saved ranker predicts the same", async () => {
  using files = scratch();
  await model.save(files.path("model"));
  assert.deepEqual(
    await (await loadModel(files.path("model"))).propose(sample.test),
    await model.propose(sample.test),
  );
});

Deno.test("any tokens give ordered edits that the explanation accounts for", () => {
  const odd = [
    "",
    " ",
    "a b",
    "__proto__",
    "@ee",
    "#ee",
    "http://ee",
    "😀",
    "İ",
    "o".repeat(500),
    "ab".repeat(250),
  ];
  const token = fc.oneof(
    fc.constantFrom(...odd, "ee", "con", "veyor", ".", "l", "8'h"),
    fc.string({ unit: "binary" }),
  );
  fc.assert(
    fc.property(fc.array(token), (tokens) => {
      const explained = rankerOf(model).explain(tokens);
      for (const candidates of explained) assert.ok(sum(candidates.map((each) => each.score)) <= 1 + 1e-9);
      let reached = 0;
      for (const { start, end, replacement, confidence } of rankerOf(model).edits(tokens, 0.01)) {
        assert.ok(start >= reached && end > start && end <= tokens.length && confidence <= 1);
        assert.ok(!tokens.slice(start, end).some((text) => /^(@|#|http:..)ee/.test(text)));
        assert.ok(explained[start]!.some((each) => each.end === end && each.candidate === replacement));
        reached = end;
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("a merge takes the pieces of a word, and leaves a deleted full stop to itself", () => {
  const spans = spansOf(labelled("approx>approximately .> pre>pre-start -> start> the the>"));
  assert.deepEqual(spans.map(({ start, end }) => end - start), [1, 1, 3, 1, 1]);
});

Deno.test("the report accounts for every change", () => {
  const gold = [labelled("ee>employee hurt his shuolder>shoulder on zzz>ice"), labelled("ee fell")];
  const { changes, reached, sources, outcomes, reliability, thresholds } = rankerReport(
    rankerOf(model),
    gold,
  );
  assert.deepEqual([changes, reached], [3, 2]);
  assert.deepEqual(
    sources.filter(({ source }) => ["training", "edits", "merges"].includes(source)).map(({ reached }) =>
      reached
    ),
    [1, 1, 0],
  );
  assert.deepEqual(outcomes.filter(({ seen, unseen }) => seen + unseen > 0), [
    { outcome: "right", seen: 1, unseen: 1 },
    { outcome: "no candidate", seen: 0, unseen: 1 },
    { outcome: "needless", seen: 0, unseen: 1 },
  ]);
  assert.equal(Math.round(sum(reliability.map(({ accuracy, count }) => accuracy * count))), 2);
  assert.deepEqual(thresholds[8], { threshold: 0.45, precision: 0.6667, recall: 0.6667, f1: 0.6667 });
});

Deno.test("in every stored run the ranker beats the lookup table", async () => {
  const { cells } = await findTable(rankerTable, { publishedOnly: true });
  for (const { dataset, variant, value } of cells.filter(({ baseline }) => !baseline)) {
    const lookup = cells.find((cell) => cell.baseline && cell.dataset === dataset)!;
    assert.ok(value! > lookup.value!, `${dataset}, ${variant}`);
  }
});
