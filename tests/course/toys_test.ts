/** Notebooks 02b and 11 hold these to plain code. Here is what they leave out. */
import { deepEqual, equal, ok, rejects, throws } from "node:assert/strict";
import { arithmetic } from "../../lib/course/arithmetic.ts";
import { toyForest } from "../../lib/course/toy_forest.ts";
import { toyTagger } from "../../lib/course/toy_tagger.ts";
import { tf } from "../../lib/engine/tf.ts";
import { assertClose } from "../close.ts";

const toy = await toyTagger({ inputs: 2, hidden: 3, labels: 2 });
const batch = [{ vectors: [[1, 0], [0, 1]], labels: [0, 1] }], refusal = { name: "LexnormError" };

Deno.test("training a toy tagger leaves it as it was, and keeps no tensors", async () => {
  const before = await toy.gradient(batch), tensors = tf.memory().numTensors;
  const curve = await toy.train(() => batch, { steps: 10, rate: 0.5, every: 5, watch: { batch } });
  deepEqual(curve.map(({ x }) => x), [0, 5, 10]);
  ok(curve[2].y < curve[0].y);
  deepEqual(await toy.gradient(batch), before);
  equal(tf.memory().numTensors, tensors);
});

Deno.test("the toys refuse data of the wrong shape", async () => {
  await rejects(toy.states([[1, 2, 3]]), refusal);
  await rejects(toy.loss([[[1, 0]]], [[2]]), refusal);
  await rejects(toy.gradient([{ vectors: [[1, 0]], labels: [0, 1] }]), refusal);
  await rejects(toy.train(() => batch, { rate: 1, watch: { batch } }), refusal);
  await rejects(toyForest([{ rows: [[1], [1, 2]], answer: 0 }], { trees: 1, depth: 1 }), refusal);
  throws(() => arithmetic.combine(Math.max, { a: [1] }, { a: [1, 2] }), refusal);
  throws(() => arithmetic.combine(Math.max, { a: 1 }, { b: 1 }), refusal);
});

Deno.test("a forest's first tree takes a Newton step from even chances", async () => {
  const scoreOf = await toyForest([{ rows: [[0], [1]], answer: 1 }], { trees: 3, depth: 1, rate: 0.5 });
  const p = 1 / 3, step = (truth) => 0.5 * (truth - p) / (p * (1 - p));
  assertClose([scoreOf([0], 1), scoreOf([1], 1)], [step(0), step(1)]);
  ok(scoreOf([1]) > scoreOf([1], 1));
});
