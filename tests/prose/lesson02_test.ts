/** What notebook 02 says of the published runs. */
import { deepEqual, ok } from "node:assert/strict";
import { findRun } from "../../lib/experiments/store.ts";

const published = (request) => findRun({ dataset: "twitter", ...request }, { publishedOnly: true });
const run = await published({ system: "word-gru", embedding: "normal" });
const lookup = (await published({ system: "lookup" })).scores.model.paper;
const [alone, dictionary] = [run.scores.model.paper, run.scores.dictionary.paper];
const covers = ({ low, high }, figure) => low < figure && figure < high;

Deno.test("the run has the size that the lesson gives", () => {
  const { settings } = run.config;
  deepEqual([settings["embedding.width"], settings.hidden, run.curve.length], [512, 128, 20]);
});

Deno.test("the Bi-GRU is level with the paper's figures, alone and with the dictionary", () => {
  ok(covers(run.intervals.model.paper, 0.8022));
  ok(covers(run.intervals.dictionary.paper, 0.8252));
  for (const { paper: { low, high } } of [run.intervals.model, run.intervals.dictionary]) {
    ok(high - low > 0.02);
  }
});

Deno.test("alone it is below the lookup table, by recall and not by precision", () => {
  ok(run.intervals.model.paper.high < lookup.f1);
  ok(Math.abs(alone.precision - lookup.precision) < 0.01);
  ok(alone.recall < lookup.recall - 0.02);
});

Deno.test("the dictionary restores recall, and ends less than half a point above the lookup table", () => {
  ok(dictionary.recall >= lookup.recall);
  ok(dictionary.f1 > lookup.f1 && dictionary.f1 < lookup.f1 + 0.005);
});
