import assert from "node:assert/strict";
import { sum } from "../../lib/base/collections.ts";
import { projectPath } from "../../lib/base/paths.ts";
import { datasetOf, loadDataset } from "../../lib/data/dataset.ts";
import { attribute } from "../../lib/learn/attribution.ts";
import { loadModel } from "../../lib/models/model.ts";
import { trainModel } from "../../lib/models/train.ts";
import { FEATURES } from "../../lib/systems/ranker/columns.ts";
import { assertClose } from "../close.ts";

const sample = await loadDataset("sample");
const RANKERS = {
  new: () => trainModel(datasetOf(sample.train.slice(0, 150)), { system: "ranker", preset: "quick" }),
  released: () => loadModel(projectPath("tests/fixtures/released/f1d2078/models/ranker.model")),
};

Deno.test("each step down a tree is credited to the feature that decided it", () => {
  // The root asks whether feature 1 is over 5. If so the leaf is 8; if not, feature 0 chooses between -2 and 2.
  const forest = {
    roots: Int32Array.of(0),
    features: Int16Array.of(1, 0, -1, -1, -1),
    values: Float32Array.of(5, 0, 8, -2, 2),
    lefts: Int32Array.of(1, 3, 0, 0, 0),
  };
  const shares = (trees, ...row) => {
    const { baseline, contributions } = attribute(trees, Float32Array.from(row));
    return [baseline, ...contributions];
  };
  assert.deepEqual([shares(forest, 1, 0), shares(forest, 1, 6)], [[4, 2, -4], [4, 0, 4]]);
  assert.deepEqual(shares({ ...forest, expectations: Float32Array.of(0, -1, 8, -2, 2) }, 1, 0), [0, 3, -1]);
});

for (const [name, make] of Object.entries(RANKERS)) {
  Deno.test(`a ${name} ranker's reasons add up to its scores`, async () => {
    const { normaliser } = await make();
    const explain = (options) =>
      sample.test.slice(0, 40).flatMap(({ tokens }) => normaliser.explain(tokens, options));
    const contests = explain({ reasons: true }).filter((rivals) => rivals.length > 1);
    let close = 0;
    for (const rivals of contests) {
      const totals = rivals.map(({ reasons }) => sum(reasons.map((each) => each.contribution)));
      const odds = totals.map(Math.exp);
      assertClose(rivals.map(({ logOdds }) => logOdds), totals, 1e-6);
      assertClose(rivals.map(({ score }) => score), odds.map((each) => each / (1 + sum(odds))), 1e-6);
      // Where the runner-up has a chance, every tree was consulted, so the features account for everything.
      if (rivals[1].score < 0.01) continue;
      close++;
      assert.ok(rivals.slice(0, 2).every(({ reasons }) => reasons.at(-1).feature === "baseline"));
    }
    assert.ok(contests.length > 100 && close > 20);
    assert.deepEqual(Object.keys(explain().flat()[0]), ["start", "end", "candidate", "sources", "score"]);
  });
}

Deno.test("every feature has a description of its own", () => {
  assert.equal(new Set(FEATURES.map(({ about }) => about)).size, FEATURES.length);
});
