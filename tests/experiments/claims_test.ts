import { deepEqual, equal, match, ok, throws } from "node:assert/strict";
import { mock } from "node:test";
import { jointVerdict, verdictOf } from "../../lib/experiments/claims/findings.ts";
import { runConfig, runId, storeRun } from "../../lib/experiments/store.ts";
import { summariseDataset } from "../../lib/data/dataset.ts";
import { resolveRecipe } from "../../lib/models/recipe.ts";
import {
  claimTable,
  datasetOf,
  findPreferred,
  findRun,
  findTable,
  loadDataset,
  pairedDifference,
  range,
  storedFindings,
  storedRun,
  verdictsTable,
} from "../../lib/mod.ts";
import { scratch } from "../scratch.ts";
import { isolated, standIn } from "./stand_ins.ts";

/** One token a document, which should change. A system is right where `isRight` says, and otherwise wrong. */
const labelled = (isRight) =>
  range(400).map((d) => ({ tokens: ["u"], labels: [isRight(d) ? "you" : "ewe"] }));
const gold = labelled(() => true);

Deno.test("a paired interval is that of the normal approximation to the documents' differences", () => {
  // F1 is here the share that is right. The first alone is right in 60 documents, and the second alone in 20.
  const first = labelled((d) => d < 300), second = labelled((d) => d >= 60 && d < 320);
  const { difference, low, high, p } = pairedDifference(gold, [first], [second], { resamples: 2000 });
  const margin = 1.96 * Math.sqrt((80 / 400 - 0.1 ** 2) / 400);
  ok(Math.abs(difference - 0.1) < 1e-12 && p < 0.002);
  ok(Math.abs(low - (0.1 - margin)) < 0.006 && Math.abs(high - (0.1 + margin)) < 0.006, `${low} to ${high}`);
  deepEqual(pairedDifference(gold, [first], [first]), { difference: 0, low: 0, high: 0, p: 1 });
  throws(() => pairedDifference(gold, [], [first]), /at least one list/);
});

Deno.test("seeds that disagree widen a paired interval", () => {
  const upTo = (n) => labelled((d) => d < n);
  const steady = pairedDifference(gold, [240, 240, 240].map(upTo), [upTo(200)]);
  const wild = pairedDifference(gold, [120, 240, 360].map(upTo), [upTo(200)]);
  ok(Math.abs(steady.difference - wild.difference) < 1e-12);
  ok(steady.low > 0 && wild.low < 0);
});

Deno.test("a verdict needs the whole interval, and a claim needs all its parts", () => {
  const claimed = { low: -0.02, high: 0.02 };
  deepEqual(
    [[-0.01, 0.01], [0.01, 0.03], [0.03, 0.05], [-0.05, -0.03], [-0.05, 0.05]].map(([low, high]) =>
      verdictOf({ low, high }, claimed)
    ),
    ["holds", "can't tell", "does not hold", "does not hold", "can't tell"],
  );
  deepEqual(
    [["holds", "holds"], ["holds", "can't tell"], ["can't tell", "does not hold"], []].map(jointVerdict),
    ["holds", "can't tell", "does not hold", "can't tell"],
  );
});

Deno.test("a claim does not hold on the strength of only those comparisons that were run", async () => {
  const findings = await storedFindings(), partial = findings.filter(({ dataset }) => dataset === "twitter");
  match(claimTable("self", findings).text, /essential: holds/);
  match(
    claimTable("self", partial).text,
    /essential: can't tell[^]*us-accidents-1k +with − without +not run/,
  );
  match(verdictsTable(partial).text, /essential +above 0.05 +holds +can't tell +can't tell/);
});

Deno.test("each part of a claim has its own verdict and margin, and says what of ours is too small", async () => {
  const findings = (await storedFindings()).map((finding) => (
    { ...finding, verdict: finding.comparison === "ELMo − BERT" ? "holds" : "does not hold" }
  ));
  match(
    claimTable("context", findings).text,
    /^\(a\) ELMo beats BERT on Twitter: holds, at our size. \(b\) .*: does not hold, at our size\n/,
  );
  const summary = verdictsTable(findings).text;
  match(summary, /5a .* above 0 +holds +holds, at our size +ELMo, corpora, BERT's pre-training\n/);
  match(summary, /8c .* below 0.005 +(does not hold *){3}\n/);
  match(summary, /\n2 .* within 0.01 /);
});

Deno.test("the published gap to co-occurrence stands beside the unscaled vectors alone", async () => {
  const published = (await storedFindings()).filter(({ comparison }) => comparison.includes("co-occurrence"))
    .map(({ claim, comparison, published }) => [claim, comparison.endsWith("unscaled"), published]);
  deepEqual(published, [
    ["cooccurrence", true, 0.1437],
    ["cooccurrence", true, 0.0701],
    ["scaling", false, undefined],
    ["scaling", false, undefined],
  ]);
});

Deno.test("a paper run with no refit is found as in release f1d2078, with a warning", async () => {
  using _files = isolated();
  const request = { dataset: "twitter", embedding: "uniform", preset: "paper" };
  const { id } = await storeRun(await standIn({ ...request, settings: { refit: false } }));
  const warn = mock.method(console, "warn", () => {});
  try {
    equal((await findRun(request)).id, id);
    match(warn.mock.calls[0].arguments[0], /refit: false/);
    equal(await findRun({ ...request, settings: { refit: true } }), undefined);
    const refitted = await storeRun(await standIn(request));
    equal((await findRun(request)).id, refitted.id);
    equal(warn.mock.callCount(), 1);
  } finally {
    warn.mock.restore();
  }
});

Deno.test("a table's models go by what a dataset is like, and not by its name", async () => {
  const { train, test } = await loadDataset("sample");
  const embeddingIn = async (table, variant, options) =>
    (await findTable(table, { datasets: [datasetOf(train, test, options)], variants: [variant] })).cells[0]
      .run.embedding;
  for (const [table, variant, otherwise] of [["table5", "random", "normal"], ["table7", "word", "elmo"]]) {
    equal(await embeddingIn(table, variant, { like: "us-accidents" }), "cauchy");
    equal(await embeddingIn(table, variant, { name: "us-accidents" }), otherwise);
  }
});

Deno.test("a table shows the paper preset once all of a dataset's cells are stored at it", async () => {
  const model = await storedRun({ dataset: "twitter" });
  using files = scratch();
  files.setEnv("LEXNORM_RESULTS", files.path("results"));
  const store = async (embedding, preset) => {
    const recipe = await resolveRecipe(await summariseDataset("twitter"), { embedding, preset });
    await storeRun({ ...model, id: runId(recipe, false, "native"), config: runConfig(recipe) });
  };
  const shown = async () =>
    (await findPreferred("table3", {
      datasets: ["twitter"],
      variants: ["uniform-learned", "normal-learned"],
    }))
      .cells.map(({ preset, runs }) => `${preset} ${runs.length}`).join();
  await store("normal", "cpu");
  await store("normal", "paper");
  equal(await shown(), "cpu 0,cpu 1");
  await store("uniform", "paper");
  equal(await shown(), "paper 1,paper 1");
});
