/** The ranker's list of slang, its shortlist and its network. */
import assert from "node:assert/strict";
import { range, sum } from "../../lib/base/collections.ts";
import { datasetOf, loadDataset } from "../../lib/data/dataset.ts";
import { loadModel } from "../../lib/models/model.ts";
import { trainModel } from "../../lib/models/train.ts";
import { shortlisted } from "../../lib/systems/ranker/shortlist.ts";
import { slangFor } from "../../lib/systems/ranker/slang.ts";
import { BITS } from "../../lib/systems/ranker/sources.ts";
import { assertClose } from "../close.ts";
import { scratch } from "../scratch.ts";

const sample = await loadDataset("sample");
const train = (documents, settings) =>
  trainModel(datasetOf(documents), { system: "ranker", preset: "quick", settings });

Deno.test("slang gives candidates where the training set is such text, unless it is switched off", async () => {
  const chat = range(4).map(() => ({
    tokens: ["c", "u", "tmrw", "pls"],
    labels: ["see", "you", "tomorrow", "please"],
  }));
  const offered = async (settings) =>
    (await train(chat, settings)).normaliser.explain(["IDK", "brbbbb"]).flat()
      .filter(({ sources }) => sources.includes("lexicon")).map(({ candidate }) => candidate);
  assert.deepEqual(await offered({}), ["i don't know", "be right back"]);
  for (const off of [{ slang: false }, { lexicon: false }]) assert.deepEqual(await offered(off), []);
  assert.deepEqual([slangFor(sample.train), slangFor([{ tokens: ["u"], labels: ["u"] }])], [[], []]);
});

Deno.test("the shortlist drops rare labels and implausible finds, but no lexicon's entry or completion", () => {
  const kept = (token, labels, ...rivals) =>
    shortlisted(
      [[token, "token", -18], ...rivals].map(([text, route, plausibility]) => ({
        text,
        via: text,
        routes: BITS[route],
        cost: 0,
        plausibility,
      })),
      labels,
      sum(labels?.values() ?? []),
    ).map(({ text }) => text);
  const labels = new Map([["a", 500], ["an", 6], ["at", 1]]);
  assert.deepEqual(
    kept("a", labels, ["an", "training", -9], ["at", "training", -9], ["ah", "rewrite", -9]),
    ["a", "an"],
  );
  assert.deepEqual(
    kept(
      "hyd",
      undefined,
      ["had", "edits", -14],
      ["hid", "sound", -18],
      ["hod", "edits", -20],
      ["hy d", "split", -18],
      ["hydraulic", "completion", -30],
      ["how you doing", "firstLexicon", -40],
    ),
    ["hyd", "had", "hid", "hydraulic", "how you doing"],
  );
});

Deno.test("the network is asked only where the trees are in doubt, is among the reasons, and is saved", async () => {
  const model = await train(sample.train, { network: true }), ranker = model.normaliser;
  const contests = sample.test.flatMap(({ tokens }) => ranker.explain(tokens, { reasons: true }))
    .filter((rivals) => rivals.length > 1);
  let asked = 0;
  for (const rivals of contests) {
    const totals = rivals.map(({ reasons }) => sum(reasons.map(({ contribution }) => contribution)));
    assertClose(rivals.map(({ logOdds }) => logOdds), totals, 1e-6);
    asked += +rivals[0].reasons.some(({ feature }) => feature === "network");
  }
  assert.ok(asked > 10 && asked < contests.length / 2, `${asked} of ${contests.length}`);
  using files = scratch();
  await model.save(files.path("model"));
  const edits = await model.propose(sample.test);
  assert.deepEqual(await (await loadModel(files.path("model"))).propose(sample.test), edits);
  assert.deepEqual(sample.test.map(({ tokens }) => ranker.edits(tokens)), await ranker.propose(sample.test));
  const small = await train(sample.train.slice(0, 30), { network: true });
  assert.equal((await small.normaliser.state()).words.network, undefined);
});
