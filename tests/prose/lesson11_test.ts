/** What notebook 11 says of the published runs. */
import { deepEqual, equal, ok } from "node:assert/strict";
import { sum } from "../../lib/base/collections.ts";
import { findTable } from "../../lib/experiments/find_table.ts";
import { designWithout } from "../../lib/systems/ranker/design.ts";
import { CANDIDATE_SOURCES } from "../../lib/systems/ranker/sources.ts";

const main = await findTable("ranker", { publishedOnly: true });
const ablation = await findTable("ranker-ablation", { publishedOnly: true });
const cell = ({ cells }, dataset, variant) =>
  cells.find((each) => each.dataset === dataset && each.variant === variant);
const points = (a, b) => Math.round(100 * (a - b));
const BOTH = ["twitter", "us-accidents-1k"];
const reports = BOTH.map((dataset) => cell(main, dataset, "ranker").runs[0].artefacts.ranker);

Deno.test("the ranker has nine sources besides the token, and 125 features", () => {
  deepEqual([CANDIDATE_SOURCES.length - 1, designWithout([]).features.length], [9, 125]);
});

Deno.test("it is above the published figure on three datasets, and level on MultiLexNorm English", () => {
  for (const dataset of [...BOTH, "maintnorm"]) {
    const { low, published } = cell(main, dataset, "ranker");
    ok(low > published, dataset);
  }
  const { low, high, published } = cell(main, "multilexnorm-en", "ranker");
  ok(low < published && published < high);
  const twitter = cell(main, "twitter", "ranker"), lookup = cell(main, "twitter", "lookup");
  deepEqual([points(twitter.value, twitter.published), points(twitter.value, lookup.value)], [3, 6]);
});

Deno.test("with a training set alone it is well above the lookup table everywhere", () => {
  for (const dataset of new Set(main.cells.map(({ dataset }) => dataset))) {
    ok(cell(main, dataset, "training-only").low > cell(main, dataset, "lookup").high, dataset);
  }
});

Deno.test("context matters on both datasets, and the sources far more on accident reports", () => {
  const cost = (dataset, variant) =>
    points(cell(ablation, dataset, "ranker").value, cell(ablation, dataset, variant).value);
  for (const dataset of BOTH) ok(cost(dataset, "no-context") >= 2, dataset);
  for (const source of CANDIDATE_SOURCES.slice(3)) ok(cost("twitter", `no-${source}`) === 0, source);
  equal(cost("twitter", "no-search"), 1);
  deepEqual([cost("us-accidents-1k", "no-search"), cost("us-accidents-1k", "no-merges")], [12, 4]);
});

Deno.test("confidence is roughly calibrated, and a higher threshold trades recall for precision", () => {
  for (const { reliability, thresholds } of reports) {
    ok(reliability.every(({ confidence, accuracy }) => Math.abs(confidence - accuracy) < 0.15));
    const [low, middle, high] = [0.05, 0.5, 0.99].map((at) =>
      thresholds.find(({ threshold }) => threshold === at)
    );
    ok(low.precision < middle.precision && middle.precision < high.precision);
    ok(low.recall > middle.recall && middle.recall > high.recall);
  }
});

Deno.test("most errors are unseen, and either not proposed or left alone; a wrong candidate is rare", () => {
  for (const { outcomes } of reports) {
    const errors = outcomes.filter(({ outcome }) => outcome !== "right");
    const count = (...kinds) =>
      sum(errors.filter(({ outcome }) => kinds.includes(outcome)).map(({ seen, unseen }) => seen + unseen));
    const all = count(...errors.map(({ outcome }) => outcome));
    ok(sum(errors.map(({ unseen }) => unseen)) > 0.7 * all);
    ok(count("no candidate", "left alone") > 0.6 * all && count("wrong candidate") < 0.1 * all);
  }
});
