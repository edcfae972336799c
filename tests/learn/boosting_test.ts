import assert from "node:assert/strict";
import * as fc from "fast-check";
import { range, sum } from "../../lib/base/collections.ts";
import { Stopped } from "../../lib/base/errors.ts";
import { binRows } from "../../lib/learn/bins.ts";
import { boost, type BoostOptions, type Question } from "../../lib/learn/boosting.ts";
import { calibrated, fitCalibration, reliability } from "../../lib/learn/calibration.ts";
import { forestSum } from "../../lib/learn/forest.ts";
import { LetterModel } from "../../lib/spelling/letter_model.ts";
import { countNgrams, EDGE, NgramCounter, Ngrams, UNSEEN } from "../../lib/learn/ngrams.ts";
import peer from "../fixtures/boosting.json" with { type: "json" };

const rows = { values: Float32Array.from(peer.x), width: 4 };
const singles = peer.y.map((y, start) => ({ start, size: 1, answer: y - 1 }));
const AS_LIGHTGBM = { trees: 15, rate: 0.2, maxLeaves: 6, l2: 1, minWeight: 2 };

async function scores(questions: Question[], options: Partial<BoostOptions> = {}) {
  const forest = await boost(rows, questions, { ...AS_LIGHTGBM, ...options });
  return peer.y.map((_, row) => forestSum(forest, rows.values, 4 * row));
}
const furthest = (a: number[], b: number[]) => Math.max(...a.map((x, i) => Math.abs(x - b[i]!)));
const loss = (raw: number[]) => sum(raw.map((x, i) => Math.log1p(Math.exp(peer.y[i] ? -x : x))));

Deno.test("boosting gives LightGBM's scores, for single rows and for choices among rows", async () => {
  assert.ok(furthest(await scores(singles), peer.logistic) < 1e-4);
  const threes = peer.answers.map((answer, q) => ({ start: 3 * q, size: 3, answer }));
  assert.ok(furthest(await scores(threes), peer.softmax) < 1e-4);
});

Deno.test("sampling rows by gradient costs little, and follows the seed", async () => {
  const sampled = await scores(singles, { sampleBelow: 0.4, seed: 1 });
  assert.ok(loss(sampled) < 1.05 * loss(peer.logistic));
  assert.deepEqual(await scores(singles, { sampleBelow: 0.4, seed: 1 }), sampled);
  assert.notDeepEqual(await scores(singles, { sampleBelow: 0.4, seed: 2 }), sampled);
});

Deno.test("trees add nothing to a prior that is already right", async () => {
  const values = Float32Array.from(peer.y, (y) => y ? 20 : -20);
  const forest = await boost({ values, width: 1 }, singles, { ...AS_LIGHTGBM, prior: 0 });
  assert.ok(Math.abs(forestSum(forest, values)) < 1e-3);
});

Deno.test("boosting stops when asked", async () => {
  await assert.rejects(scores(singles, { monitor: { signal: AbortSignal.abort() } }), Stopped);
});

Deno.test("a value's bin agrees with the edges that prediction compares it with", async () => {
  const numbers = fc.array(fc.float({ noNaN: true, noDefaultInfinity: true }), {
    maxLength: 80,
    size: "max",
  });
  await fc.assert(
    fc.asyncProperty(numbers, async (list) => {
      const values = Float32Array.from(list), { codes, edges } = await binRows({ values, width: 1 }, 8);
      assert.ok(edges[0]!.length < 8);
      values.forEach((value, i) => assert.equal(codes[i], edges[0]!.filter((edge) => value > edge).length));
    }),
    { seed: 1 },
  );
});

Deno.test("a feature that is mostly 0 still gets many bins", async () => {
  const values = Float32Array.from(range(10_000), (i) => i < 9500 ? 0 : i);
  assert.ok((await binRows({ values, width: 1 }, 32)).edges[0]!.length > 15);
});

Deno.test("calibration finds scikit-learn's line, and changes nothing without evidence", () => {
  const outcomes = peer.logistic.map((x, i) => ({
    confidence: 1 / (1 + Math.exp(-x)),
    correct: peer.y[i] === 1,
  }));
  const { slope, intercept } = fitCalibration(outcomes, 1e-9);
  assert.ok(furthest([slope, intercept], [peer.platt.slope, peer.platt.intercept]) < 1e-4);
  assert.ok(Math.abs(calibrated(0.3, fitCalibration([])) - 0.3) < 1e-12);
});

Deno.test("reliability groups outcomes by confidence", () => {
  const outcomes = [[0.25, false], [0.75, true], [1, false]] as const;
  assert.deepEqual(reliability(outcomes.map(([confidence, correct]) => ({ confidence, correct })), 2), [
    { confidence: 0.25, accuracy: 0, count: 1 },
    { confidence: 0.875, accuracy: 0.5, count: 2 },
  ]);
});

Deno.test("n-gram counts equal a plain count", () => {
  const words = ["a", "b", "c", "__proto__"];
  fc.assert(
    fc.property(fc.array(fc.array(fc.constantFrom(...words))), (texts) => {
      const model = countNgrams(texts), stream = ["", ...texts.flatMap((text) => [...text, ""])];
      for (const a of ["", ...words]) {
        assert.equal(model.count(model.idOf(a)), stream.slice(1).filter((word) => word === a).length);
        for (const b of ["", ...words]) {
          const pairs = stream.filter((word, i) => word === a && stream[i + 1] === b).length;
          assert.equal(model.pairCount(model.idOf(a), model.idOf(b)), pairs);
        }
      }
    }),
    { seed: 1 },
  );
});

Deno.test("the bigram model sums to about 1, and knows which words are used alike", () => {
  const texts = range(30).flatMap(() => ["his shoulder hurt", "the belt tore", "the pump tore"]);
  const model = countNgrams([...texts, "his sholder hurt"].map((text) => text.split(" ")));
  const id = (word: string) => model.idOf(word);
  const total = sum(model.table.words.map((_, next) => Math.exp(model.logChance(id("the"), next))));
  assert.ok(Math.abs(total - 1) < 0.01);
  assert.ok(Number.isFinite(model.logChance(UNSEEN, UNSEEN) + model.logChance(EDGE, UNSEEN)));
  const like = (word: string) => model.substitutability(id("sholder"), id(word), id(word));
  assert.ok(like("shoulder") > 0 && like("belt") < 0);
});

Deno.test("a counter keeps known words and drops rare pairs", () => {
  const counter = new NgramCounter(["idler"]);
  for (const text of [["a", "b"], ["a", "b"], ["a", "c"]]) counter.add(text);
  const model = new Ngrams(counter.table(2));
  assert.deepEqual(model.table.words, ["", "a", "b", "c", "idler"]);
  assert.deepEqual([model.pairCount(1, 2), model.pairCount(1, 3), model.count(4)], [2, 0, 0]);
});

Deno.test("a letter model prefers what looks like its words", () => {
  const model = new LetterModel(["lifting", "pulling", "walking", "lifted"]);
  assert.ok(model.meanLogChance("walked") > model.meanLogChance("dekwal") + 1);
  assert.ok(Math.abs(new LetterModel([]).meanLogChance("any") + Math.log(40)) < 1e-9);
});
