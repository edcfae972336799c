/** A saved model finds its features by name and version, so what those compute must never change. */
import assert from "node:assert/strict";
import { projectPath } from "../lib/base/paths.ts";
import { datasetOf, loadDataset } from "../lib/data/dataset.ts";
import { isSameSignature } from "../lib/learn/needs.ts";
import { loadModel } from "../lib/models/model.ts";
import { trainModel } from "../lib/models/train.ts";
import { ihsProviders } from "../lib/systems/ihs/needs.ts";
import { jinProviders } from "../lib/systems/jin/needs.ts";
import { PROBE } from "../lib/systems/probe.ts";
import { rankerProviders } from "../lib/systems/ranker/needs.ts";
import PINNED from "./fixtures/signatures.json" with { type: "json" };
import { scratch } from "./scratch.ts";

const sample = await loadDataset("sample");
const providersFor = (probe) =>
  [rankerProviders, ihsProviders, jinProviders].flatMap((of) => Object.values(of(probe)));
const released = (name) => projectPath(`tests/fixtures/released/f1d2078/models/${name}.model`);
const modelOf = (system) =>
  trainModel({ ...datasetOf(sample.train.slice(0, 60)), resources: { words: [] } }, {
    system,
    preset: "quick",
  });

Deno.test("no feature, source or part computes anything else under the same name and version", () => {
  // Far more text than the probe that a model is checked on when it opens, so that rarer changes show too.
  const train = [...PROBE.train, ...sample.train.slice(0, 200)],
    test = [...PROBE.test, ...sample.test.slice(0, 50)];
  const words = [...PROBE.words, ...sample.train.slice(200, 300).flatMap(({ labels }) => labels)];
  const today = providersFor({ ...PROBE, train, test, words }).flatMap((provider) =>
    provider.needsOf(provider.items).map((
      need,
    ) => [`${provider.kind} ${need.name}, version ${need.version}`, need.signature])
  );
  const names = new Set(today.map(([name]) => name));
  assert.equal(names.size, today.length, "two share a name and a version");
  assert.deepEqual({
    "changed: undo that, and add the new way under a new name or version": today
      .filter(([name, signature]) => name in PINNED && !isSameSignature(signature, PINNED[name])).map((
        [name],
      ) => name),
    "gone: keep these for saved models, as retired": Object.keys(PINNED).filter((name) => !names.has(name)),
    "new: add these to tests/fixtures/signatures.json": today.filter(([name]) => !(name in PINNED)),
  }, {
    "changed: undo that, and add the new way under a new name or version": [],
    "gone: keep these for saved models, as retired": [],
    "new: add these to tests/fixtures/signatures.json": [],
  });
});

Deno.test("the built-in probe tells all the sources apart, and draws several values from every feature", () => {
  const { routes } = rankerProviders(PROBE);
  assert.equal(
    new Set(routes.needsOf(routes.items).map(({ signature }) => signature)).size,
    routes.items.length,
  );
  for (const { items, answersOf } of providersFor(PROBE)) {
    assert.deepEqual(items.filter((item) => new Set(answersOf(item)).size < 2), []);
  }
});

Deno.test("a new model stores its needs, and one that this code can't meet is refused by name", async () => {
  for (const system of ["ranker", "ihs", "jin"]) {
    const { normaliser, convention } = await modelOf(system), state = await normaliser.state();
    const lists = Object.entries(state.needs).filter(([kind]) => kind !== "caseFeatures");
    assert.ok(lists.length >= 2);
    for (const [kind, needs] of lists) {
      const last = needs.at(-1);
      const opening = (change) => () =>
        new normaliser.constructor({
          ...state,
          needs: { ...state.needs, [kind]: needs.with(-1, { ...last, ...change }) },
        }, convention);
      const refusal = (text) => ({ name: "LexnormError", message: new RegExp(text) });
      assert.throws(
        opening({ name: "novel" }),
        refusal(`"novel" .version 1., which this lexnorm does not have`),
      );
      assert.throws(opening({ version: 2 }), refusal(`"${last.name}" .version 2.`));
      assert.throws(
        opening({ signature: last.signature + 0.01 }),
        refusal(`"${last.name}".*computes differently`),
      );
    }
  }
});

Deno.test("the LSTM names the tagger if it reads tags, and is refused if that has changed", async () => {
  const lstm = (partsOfSpeech) =>
    trainModel(datasetOf(sample.train.slice(0, 10)), {
      system: "contextual-lstm",
      preset: "quick",
      settings: { epochs: 1, partsOfSpeech },
    });
  using tagged = await lstm(true), untagged = await lstm(false);
  assert.deepEqual((await untagged.normaliser.state()).needs, []);
  const state = await tagged.normaliser.state(), needs = [{ ...state.needs[0], signature: 1 }];
  assert.throws(
    () => new tagged.normaliser.constructor({ ...state, needs }, tagged.convention),
    /needs the LSTM's part "tagger".*computes differently/,
  );
});

/** What each model does with some text, or why it was refused, in a process where `change` has altered the library. */
async function afterChange(change, paths, documents) {
  const script = `
    const lib = (path) => import(${JSON.stringify(import.meta.resolve("../lib/"))} + path);
    await (${change})(lib);
    const { loadModel } = await lib("models/model.ts");
    const propose = (model) => model.propose(${JSON.stringify(documents)});
    const outcomes = ${
    JSON.stringify(paths)
  }.map((path) => loadModel(path).then(propose, (error) => error.message));
    console.log(JSON.stringify(await Promise.all(outcomes)));`;
  const { stdout } = await new Deno.Command(Deno.execPath(), {
    args: ["eval", script],
    cwd: projectPath(),
    stderr: "inherit",
  }).output();
  return JSON.parse(new TextDecoder().decode(stdout));
}

Deno.test("when features are added, reordered or retired, saved models keep their answers", async () => {
  using files = scratch();
  await (await modelOf("ranker")).save(files.path("new.model"));
  const paths = [
    files.path("new.model"),
    ...["ranker", "ranker-cased", "ranker-without", "ihs", "jin"].map(released),
  ];
  const documents = sample.test.slice(0, 15), before = [];
  for (const path of paths) before.push(await (await loadModel(path)).propose(documents));
  const rearrange = async (lib) => {
    const { feature } = await lib("learn/features.ts");
    for (
      const list of [
        (await lib("systems/ranker/token_features.ts")).TOKEN_FEATURES.counts,
        (await lib("systems/ranker/candidate_features.ts")).CANDIDATE_FEATURES.similarity,
        (await lib("systems/ranker/case_features.ts")).CASE_FEATURES,
        (await lib("systems/ihs/did_you_mean.ts")).SVM_FEATURES,
        (await lib("systems/ihs/features.ts")).CRF_FEATURES,
        (await lib("systems/jin/features.ts")).JIN_FEATURES,
      ]
    ) {
      list.reverse()[0].retired = true;
      list.unshift(feature("novel", "", () => 7), feature(list[0].name, "", () => 8, { version: 2 }));
    }
  };
  assert.deepEqual(await afterChange(rearrange, paths, documents), before);
});

Deno.test("when a feature is edited, the released models that need it are refused, and the others open", async () => {
  const edit = async (lib) => {
    for (
      const [list, name] of [
        [(await lib("systems/ranker/columns.ts")).FEATURES, "candidate in corpus"],
        [(await lib("systems/ihs/did_you_mean.ts")).SVM_FEATURES, "edit distance"],
        [(await lib("systems/jin/features.ts")).JIN_FEATURES, "tag gain"],
      ]
    ) {
      const edited = list.find((each) => each.name === name), { compute } = edited;
      edited.compute = (...inputs) => 1.01 * compute(...inputs);
    }
  };
  const names = ["ranker", "ihs", "jin", "ranker-without", "ihs-tokens", "jin-untagged"];
  const [ranker, ihs, jin, ...others] = await afterChange(edit, names.map(released), sample.test.slice(0, 3));
  assert.match(
    ranker,
    /needs the ranker's feature "candidate in corpus" .version 1., which this lexnorm computes differently/,
  );
  assert.match(ihs, /needs did-you-mean's feature "edit distance"/);
  assert.match(jin, /needs Jin's feature "tag gain"/);
  assert.ok(others.every(Array.isArray));
});
