import assert from "node:assert/strict";
import * as fc from "fast-check";
import { isDatasetAtHand, loadDataset } from "../../lib/data/dataset.ts";
import type { LabelledDocument } from "../../lib/data/document.ts";
import { inferConvention } from "../../lib/data/convention.ts";
import { bootstrapIntervals } from "../../lib/evaluation/bootstrap.ts";
import { score } from "../../lib/evaluation/metrics.ts";
import { withDictionary } from "../../lib/systems/post/dictionary.ts";
import { editsOf, labelsOf } from "../../lib/systems/edit.ts";
import { lookup } from "../../lib/systems/lookup.ts";

/** A document from words such as `ee>employee`, `.>` and `fell`. */
function doc(text: string): LabelledDocument {
  const pairs = text.split(" ").map((word) => word.split(">"));
  return { tokens: pairs.map((pair) => pair[0]!), labels: pairs.map((pair) => pair.at(-1)!) };
}

async function trainLookup(documents: readonly LabelledDocument[]) {
  return (await lookup.train({ documents, convention: inferConvention(documents) } as never)).normaliser;
}

const near = (found: number, wanted: number, within = 1e-12) =>
  assert.ok(Math.abs(found - wanted) <= within, `${found} is not ${wanted}`);

Deno.test("the three metrics on an example worked by hand", () => {
  const gold = [doc("Ee>employee hit rt>right arm approx>approximately .> Noon>noon")];
  const predicted = [doc("Ee>Employee hit>hot rt>route arm approx .> Noon")];
  assert.deepEqual(score(gold, predicted), {
    wnut: { precision: 1 / 3, recall: 1 / 3, f1: 1 / 3 },
    paper: { precision: 2 / 4, recall: 2 / 4, f1: 2 / 4 },
    err: 1 / 4,
  });
  assert.equal(score(gold, predicted, { case: "cased" }).err, 0);
});

Deno.test("the metrics agree with their definitions as sets and accuracies", () => {
  const text = fc.constantFrom("a", "A", "b", "a b"), label = fc.oneof(text, fc.constant(""));
  const rows = fc.array(fc.tuple(text, label, label), { minLength: 1, maxLength: 30 });
  const agrees = fc.property(rows, fc.constantFrom("lower", "cased"), (rows, letterCase) => {
    const side = (k: 1 | 2) => rows.map((row) => ({ tokens: [row[0]], labels: [row[k]] }));
    const scores = score(side(1), side(2), { case: letterCase });
    const lower = rows.map((row) => row.map((cell) => cell.toLowerCase()));
    for (const metric of ["wnut", "paper"] as const) {
      const changes = (k: number) =>
        new Set(
          lower.flatMap((row, i) =>
            row[k] !== row[0] && (row[k] || metric === "paper") ? `${i} ${row[k]}` : []
          ),
        );
      const right = changes(1).intersection(changes(2)).size;
      const precision = right / changes(2).size || 0, recall = right / changes(1).size || 0;
      near(scores[metric].precision, precision);
      near(scores[metric].recall, recall);
      near(scores[metric].f1, 2 * precision * recall / (precision + recall) || 0);
    }
    const accuracy = (k: number) =>
      (letterCase === "lower" ? lower : rows).filter((row) => row[k] === row[1]).length / rows.length;
    near(scores.err, accuracy(0) === 1 ? 0 : (accuracy(2) - accuracy(0)) / (1 - accuracy(0)));
  });
  fc.assert(agrees, { seed: 1, numRuns: 200 });
});

Deno.test("predictions for other documents are refused with the place", () => {
  assert.throws(() => score([doc("a b")], [doc("a c")]), /document 1, token 2 is "c", not "b"/);
  assert.throws(() => score([doc("a b")], [doc("a")]), /document 1 has 1 tokens, not 2/);
  assert.throws(() => score([doc("a"), doc("b")], [doc("a")]), /there are 1 documents, not 2/);
});

Deno.test("the bootstrap interval of a proportion is the binomial one", () => {
  const gold = Array.from({ length: 400 }, () => doc("a>b"));
  const predicted = gold.map((_, i) => doc(i < 320 ? "a>b" : "a>c"));
  const { paper } = bootstrapIntervals(gold, predicted), margin = 1.96 * Math.sqrt(0.8 * 0.2 / 400);
  near(paper.low, 0.8 - margin, 0.006);
  near(paper.high, 0.8 + margin, 0.006);
  assert.deepEqual(bootstrapIntervals(gold, predicted).paper, paper);
});

Deno.test("a merge is one edit, as sure as its least sure part", () => {
  const tokens = ["con", "veyor", "Jam"];
  const verdicts = [["conveyor", 0.9], ["", 0.4], ["jam", 1]] as const;
  const edits = editsOf(
    tokens,
    verdicts.map(([label, confidence]) => ({ label, confidence, source: "s" })),
    "lower",
  );
  assert.deepEqual(edits, [{ start: 0, end: 2, replacement: "conveyor", confidence: 0.4, source: "s" }]);
  assert.deepEqual(labelsOf(tokens, edits), ["conveyor", "", "Jam"]);
});

Deno.test("lookup gives the commonest label, with its share as confidence", async () => {
  const model = await trainLookup([doc("l>left l>long l>left r r r>right")]), input = [doc("L r new")];
  assert.deepEqual((await model.predict(input))[0]!.labels, ["left", "r", "new"]);
  assert.deepEqual((await model.predict(input, { minConfidence: 0.7 }))[0]!.labels, ["L", "r", "new"]);
});

Deno.test("the dictionary overrules a model only on tokens with one label, and never halves a merge", async () => {
  const base = await trainLookup([doc("ee>eel arm>army l>long fore>forearm part>")]);
  const model = withDictionary(base, [doc("ee>employee arm l>left l part")]);
  assert.deepEqual((await model.predict([doc("EE arm l fore part")]))[0]!.labels, [
    "employee",
    "arm",
    "long",
    "fore",
    "part",
  ]);
});

Deno.test("lookup scores 0.829 to 0.831 on Twitter", { ignore: !isDatasetAtHand("twitter") }, async () => {
  const { train, test } = await loadDataset("twitter");
  near(score(test, await (await trainLookup(train)).predict(test)).wnut.f1, 0.83, 0.001);
});
