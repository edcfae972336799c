import { deepEqual, equal, notEqual, ok, rejects } from "node:assert/strict";
import { neutralAt, real } from "../../lib/base/settings.ts";
import { summariseDataset } from "../../lib/data/dataset.ts";
import { runId } from "../../lib/experiments/store.ts";
import {
  datasetOf,
  findRun,
  listRuns,
  loadDataset,
  loadModel,
  runExperiment,
  Stopped,
  trainModel,
} from "../../lib/mod.ts";
import { resolveRecipe } from "../../lib/models/recipe.ts";
import { bestEpoch } from "../../lib/systems/rounds.ts";
import { wordGru } from "../../lib/systems/word_gru/system.ts";
import { scratch } from "../scratch.ts";

const sample = await loadDataset("sample");
const small = datasetOf(sample.train.slice(0, 100), sample.test.slice(0, 20));

function isolated() {
  const files = scratch();
  files.setEnv("LEXNORM_CACHE", files.path("cache"));
  files.setEnv("LEXNORM_RESULTS", files.path("results"));
  return files;
}

Deno.test("a new setting at its neutral value leaves ids as they are", async () => {
  const twitter = await summariseDataset("twitter");
  const idOf = async (settings) => runId(await resolveRecipe(twitter, { settings }), false, "native");
  const before = await idOf({});
  equal((await findRun({ dataset: "twitter" }, { publishedOnly: true })).id, before);
  wordGru.settings.decay = neutralAt(0, real("a new idea", 0, [0, 1]));
  try {
    deepEqual([await idOf({}), await idOf({ decay: 0, cell: "gru", directions: 2 })], [before, before]);
    for (const settings of [{ decay: 0.1 }, { cell: "lstm" }, { directions: 1 }]) {
      notEqual(await idOf(settings), before);
    }
  } finally {
    delete wordGru.settings.decay;
  }
});

Deno.test("training goes by a dataset's traits, and not by its name", async () => {
  const settingsOf = async (dataset, system) => {
    const { lettersOnly, american } = (await resolveRecipe(dataset, { system })).settings;
    return lettersOnly ?? american;
  };
  for (const system of ["word-gru", "char-gru", "bert-ff", "ihs"]) {
    const mine = (options) => settingsOf(datasetOf(small.train, [], options), system);
    equal(await settingsOf(await summariseDataset("twitter"), system), true);
    equal(await mine({ name: "twitter" }), false);
    equal(await mine({ like: "twitter" }), true);
    equal(await mine({ lettersOnly: true, american: true }), true);
    equal(await mine({ like: "twitter", lettersOnly: false, american: false }), false);
  }
});

Deno.test("refit chooses its epochs on held-out documents, then trains on them all, even after a stop", async () => {
  using _files = isolated();
  const common = { schedule: "constant", rate: 0.5, tsne: false },
    weightsOf = (model) => model.normaliser.parameters.weights();
  const quick = (settings, monitor) =>
    trainModel(small, { preset: "quick", settings: { ...common, ...settings }, monitor });
  const refit = { epochs: 8, patience: 2, refit: true }, stop = new AbortController();
  await rejects(
    quick(refit, {
      signal: stop.signal,
      progress: ({ task }) => task === "Training word-gru" && stop.abort(),
    }),
    Stopped,
  );
  using model = await quick(refit), heldOut = await quick({ ...refit, refit: false });
  deepEqual((await model.artefacts()).search, heldOut.info.curve);
  using whole = await quick({ epochs: bestEpoch(heldOut.info.curve) });
  deepEqual([model.info.curve, await weightsOf(model)], [whole.info.curve, await weightsOf(whole)]);
  for (const system of ["word-gru", "char-gru", "bert-ff"]) {
    equal((await resolveRecipe(small, { system, preset: "paper" })).settings.refit, true);
  }
});

Deno.test("with one direction a word's label can't depend on what follows it, and an LSTM is saved as one", async () => {
  using files = isolated();
  for (const [cell, gates] of [["gru", 3], ["lstm", 4]]) {
    const settings = { cell, directions: 1, epochs: 1, tsne: false };
    using trained = await trainModel(small, { preset: "quick", settings });
    await trained.save(files.path("model"));
    using model = await loadModel(files.path("model"));
    deepEqual(model.normaliser.parameters.variables.get("gru.1.state.weights").shape, [1, 32, gates * 32]);
    const chances = async (tokens) =>
      (await model.normaliser.alternatives(tokens, 1)).map(([best]) => best.probability);
    const [a, b] = [await chances(["ee", "fell", "off"]), await chances(["ee", "hurt", "off"])];
    ok(Math.abs(a[0] - b[0]) < 1e-6 && a[2] !== b[2]);
  }
});

Deno.test("a model knows which tokens it saw", async () => {
  const pairs = datasetOf([{ tokens: ["Ee", "ee", "fell"], labels: ["employee", "ee", "fell"] }]);
  const model = await trainModel(pairs, { system: "lookup" });
  deepEqual(["EE", "fell", "slid"].map((token) => model.hasSeen(token)), [true, true, false]);
});

Deno.test("a record that lacks any field gets one message, which names it", async () => {
  using files = isolated();
  const { own: _own, ...record } = await runExperiment({ dataset: small, system: "lookup" });
  const path = `results/local/${record.id}.json`;
  const damaged = [
    ...Object.keys(record).map((key) => [key, { ...record, [key]: undefined }]),
    ["scores.model", { ...record, scores: {} }],
    ["config.settings", { ...record, config: { ...record.config, settings: undefined } }],
    ["content", []],
  ];
  for (const [field, content] of damaged) {
    files.write(path, JSON.stringify(content));
    await rejects(listRuns(), {
      name: "InputError",
      message: new RegExp(`not a whole run record, for its ${field} is`),
    });
  }
});
