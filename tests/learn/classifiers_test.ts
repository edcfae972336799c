import assert from "node:assert/strict";
import * as fc from "fast-check";
import { mean, range, sum } from "../../lib/base/collections.ts";
import { Stopped } from "../../lib/base/errors.ts";
import { randomStream } from "../../lib/base/random.ts";
import { Crf, trainCrf } from "../../lib/learn/crf.ts";
import { crossFolds } from "../../lib/learn/folds.ts";
import { forestSum } from "../../lib/learn/forest.ts";
import { minimise, type Objective } from "../../lib/learn/lbfgs.ts";
import { trainRandomForest } from "../../lib/learn/random_forest.ts";
import { confidencesOf, trainRankingSvm } from "../../lib/learn/svm.ts";
import { crfExamples } from "../../tools/fixtures/crf_examples.ts";
import peers from "../fixtures/classifiers.json" with { type: "json" };

function assertClose(actual: ArrayLike<number>, expected: ArrayLike<number>, tolerance: number) {
  assert.equal(actual.length, expected.length);
  for (const i of range(actual.length)) {
    assert.ok(Math.abs(actual[i]! - expected[i]!) <= tolerance, `at ${i}: ${actual[i]}, not ${expected[i]}`);
  }
}

const valley: Objective = (point, gradient) =>
  sum(point.map((x, i) => {
    gradient[i] = 2 * 10 ** i * (x - i);
    return 10 ** i * (x - i) ** 2;
  }));

Deno.test("L-BFGS finds the bottom of a narrow valley, and can be stopped", async () => {
  assertClose((await minimise(valley, 5)).point, range(5), 1e-4);
  await assert.rejects(minimise(valley, 5, { monitor: { signal: AbortSignal.abort() } }), Stopped);
});

const LABELS = 3;
const positions = fc.array(fc.tuple(fc.subarray(["a", "b", "c"]), fc.nat(LABELS - 1)), { maxLength: 5 });

/** A CRF with random weights, and its one example. */
function randomCrf(sequence: [string[], number][], seed: number) {
  const example = { attributes: sequence.map(([names]) => names), labels: sequence.map(([, y]) => y) };
  const crf = Crf.untrained([example], LABELS), random = randomStream(seed), { weights } = crf.state;
  weights.set(weights.map(() => 6 * random() - 3));
  const loss = (at: Float64Array, l2: number, gradient = new Float64Array(at.length)) =>
    crf.objective([example], l2)(at, gradient);
  return { crf, example, weights, loss };
}

Deno.test("the CRF's likelihood, marginals and best path are those found by listing every path", () => {
  const property = fc.property(positions, fc.nat(), (sequence, seed) => {
    const { crf, example: { attributes, labels }, weights, loss } = randomCrf(sequence, seed);
    const mass = (path: number[]) =>
      Math.exp(sum(path.map((y, t) =>
        sum(attributes[t]!.map((name) => crf.weightsOf(name)[y]!)) +
        (t > 0 ? weights[path[t - 1]! * LABELS + y]! : 0)
      )));
    const paths = range(LABELS ** labels.length)
      .map((n) => labels.map((_, t) => Math.floor(n / LABELS ** t) % LABELS));
    const total = sum(paths.map(mass));
    assertClose([loss(weights, 0)], [Math.log(total / mass(labels))], 1e-9);
    const chance = (t: number, y: number) => sum(paths.filter((path) => path[t] === y).map(mass)) / total;
    const chances = labels.flatMap((_, t) => range(LABELS).map((y) => chance(t, y)));
    assertClose(crf.marginals(attributes).flat(), chances, 1e-9);
    assertClose([mass(crf.bestPath(attributes)) / Math.max(...paths.map(mass))], [1], 1e-9);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

Deno.test("the CRF's gradient matches finite differences", () => {
  const property = fc.property(positions, fc.nat(), (sequence, seed) => {
    const { weights, loss } = randomCrf(sequence, seed), gradient = new Float64Array(weights.length);
    loss(weights, 0.3, gradient);
    const slopes = weights.map((w, i) =>
      (loss(weights.with(i, w + 1e-5), 0.3) - loss(weights.with(i, w - 1e-5), 0.3)) / 2e-5
    );
    assertClose(gradient, slopes, 1e-6);
  });
  fc.assert(property, { seed: 2, numRuns: 30 });
});

Deno.test("the CRF's marginals survive a very long sequence", () => {
  const { crf, example } = randomCrf(range(20_000).map((t) => [["a", "b"], t % LABELS]), 1);
  assertClose(crf.marginals(example.attributes).map(sum), example.labels.map(() => 1), 1e-9);
});

Deno.test("the CRF agrees with CRFsuite on IHS_RD's features", async () => {
  const { train, test } = await crfExamples(), { l2, loss, paths, chances } = peers.crf;
  const crf = await trainCrf(train, { labels: 2, l2, iterations: 1000, tolerance: 1e-12 });
  const { weights } = crf.state;
  assertClose([crf.objective(train, l2)(weights, weights.slice())], [loss], 1e-4);
  assert.deepEqual(test.map(({ attributes }) => crf.bestPath(attributes)), paths);
  assertClose(test.flatMap(({ attributes }) => crf.marginals(attributes).map((p) => p[1]!)), chances, 1e-3);
});

Deno.test("the ranking SVM has LIBLINEAR's weights, and calibrated confidences", async () => {
  const { examples, cost, weights } = peers.svm, svm = await trainRankingSvm(examples, { width: 4, cost });
  assertClose(svm.weights, weights, 1e-4);
  const stated = mean(examples.map(({ rows }) => confidencesOf(svm, rows)[0]!));
  assertClose([stated], [mean(examples.map(({ right }) => +(right === 0)))], 0.05);
  assert.deepEqual(confidencesOf(await trainRankingSvm([], { width: 1, cost }), [[1], [2]]), [0.5, 0.5]);
});

Deno.test("the random forest votes as scikit-learn's trees do", async () => {
  const { rows, positive, minLeaf, queries, votes } = peers.forest;
  const table = { values: Float32Array.from(rows), width: 4 };
  const forest = await trainRandomForest(table, positive, { trees: 500, minLeaf });
  const ours = queries.map((row) => forestSum(forest, Float32Array.from(row)));
  assertClose(ours, votes, 0.1);
  assert.ok(mean(ours.map((vote, i) => Math.abs(vote - votes[i]!))) < 0.015);
});

Deno.test("cross folds hold out each item once", () => {
  assert.deepEqual(crossFolds([1, 2, 3], 2), [{ kept: [2], heldOut: [1, 3] }, {
    kept: [1, 3],
    heldOut: [2],
  }]);
  assert.deepEqual(crossFolds([1], 10), [{ kept: [], heldOut: [1] }]);
});
