import { deepEqual, equal, match, notEqual, ok, rejects, throws } from "node:assert/strict";
import { digestOf } from "../../lib/models/own/digest.ts";
import {
  concatEmbeddings,
  countLabels,
  datasetOf,
  defineEmbedding,
  defineEncoder,
  definePostProcessor,
  defineSystem,
  findRun,
  linear,
  loadDataset,
  loadModel,
  randomEmbedding,
  randomVectors,
  runExperiment,
  tf,
  trainModel,
  useBackend,
} from "../../lib/mod.ts";
import { scratch } from "../scratch.ts";

const sample = await loadDataset("sample");
const dataset = datasetOf(sample.train.slice(0, 80), sample.test.slice(0, 30));
const quick = { preset: "quick", settings: { epochs: 2, tsne: false } };

function isolated() {
  const files = scratch();
  files.setEnv("LEXNORM_CACHE", files.path("cache"));
  files.setEnv("LEXNORM_RESULTS", files.path("results"));
  return files;
}

const shapeOf = (scale) =>
  defineEmbedding({ name: "shape", width: 2, vectorOf: (word) => [word.length * scale, 1] });
const encoderOf = (units) =>
  defineEncoder({
    name: "plain",
    settings: { rate: 0.5 },
    build(parameters, inputs) {
      const layer = linear(parameters, "hidden", [inputs, units]);
      return { width: units, encode: (x) => tf.tanh(layer(x)) };
    },
  });
const habitOf = (least) =>
  defineSystem({
    name: "habit",
    train: (documents) => countLabels(documents, "lower"),
    label: (tokens, counts) =>
      tokens.map((token) => [...counts.get(token) ?? []].find(([, count]) => count >= least)?.[0] ?? token),
  });
const shorterThan = (most) =>
  definePostProcessor({
    name: "short",
    revise: (edits) => edits.filter((edit) => edit.replacement.length < most),
  });

const IDEAS = [
  ["shape", shapeOf, [0.1, 0.2], (part) => ({ ...quick, embedding: concatEmbeddings("normal", part) })],
  ["plain", encoderOf, [16, 8], (system) => ({ ...quick, system })],
  ["habit", habitOf, [1, 2], (system) => ({ system })],
  ["short", shorterThan, [6, 7], (part) => ({ system: "lookup", post: [part] })],
];

for (const [name, make, [value, edited], optionsOf] of IDEAS) {
  Deno.test(`an own part (${name}) is saved, loaded and stored, and an edit finds no old run`, async () => {
    using files = isolated();
    using model = await trainModel(dataset, optionsOf(make(value)));
    await model.save(files.path("model"));
    const notices = [], monitor = { notice: (message) => notices.push(message) };
    using again = await loadModel(files.path("model"), { parts: [make(value)], monitor });
    const tokens = [{ tokens: ["ee", "fell"] }, ...dataset.test];
    deepEqual(await again.propose(tokens), await model.propose(tokens));
    deepEqual(notices, []);
    if (model.normaliser.alternatives) {
      deepEqual(await again.normaliser.alternatives(["ee"]), await model.normaliser.alternatives(["ee"]));
    }
    await rejects(loadModel(files.path("model")), new RegExp(`needs the [\\w-]+ "${name}".*parts`));
    await loadModel(files.path("model"), { parts: [make(edited)], monitor }).catch(() => {});
    match(notices.join(), new RegExp(`${name} has been edited`));

    const run = await runExperiment({ dataset, ...optionsOf(make(value)) });
    equal((await findRun({ dataset, ...optionsOf(make(value)) })).id, run.id);
    equal(await findRun({ dataset, ...optionsOf(make(edited)) }), undefined);
  });
}

Deno.test("a post-processor revises the model's edits, and those of its dictionary stage's base", async () => {
  const plain = await trainModel(dataset, { system: "lookup" });
  const revised = await trainModel(dataset, { system: "lookup", post: [shorterThan(6)] });
  const all = (await plain.propose(dataset.test)).flat(),
    kept = all.filter((edit) => edit.replacement.length < 6);
  ok(kept.length > 0 && kept.length < all.length);
  deepEqual((await revised.withPost([]).propose(dataset.test)).flat(), kept);
});

Deno.test("a digest follows helpers and tables, and ignores layout, memos and the backend's start", async () => {
  const table = new Map([["u", "you"]]), memo = new Map();
  let calls = 0, helper = (word) => table.get(word);
  const part = { label: (word) => (calls++, memo.set(word, tf), helper(word)) }, first = await digestOf(part);
  part.label("u");
  await useBackend();
  equal(await digestOf(part), first);
  table.set("r", "are");
  const second = await digestOf(part);
  helper = (word) => table.get(word.toLowerCase());
  equal(new Set([first, second, await digestOf(part)]).size, 3);
  equal(calls, 1);

  const source = (code) => digestOf({ f: new Function("word", code) });
  equal(await source("return word+'s'"), await source('// plural\nreturn (word + "s");'));
  notEqual(await source("return word+'s'"), await source("return word+'es'"));
  notEqual(await digestOf({ f: Math.max.bind(null, 1) }), await digestOf({ f: Math.max.bind(null, 2) }));
});

Deno.test("an embedding written as ours are gets a new id from an edit, with its name and version kept", async () => {
  using _files = isolated();
  const kindOf = (scale) => {
    const { build, restore, settings } = shapeOf(1);
    return { name: "raw", version: 1, settings, restore, build: (job) => build({ ...job, seed: scale }) };
  };
  await runExperiment({ dataset, ...quick, embedding: kindOf(1) });
  ok(await findRun({ dataset, ...quick, embedding: kindOf(1) }));
  equal(await findRun({ dataset, ...quick, embedding: kindOf(2) }), undefined);
});

Deno.test("a concatenation is its members' vectors side by side, each learned or frozen as it was told", async () => {
  using files = isolated();
  await useBackend();
  const before = tf.memory().numTensors;
  const embedding = concatEmbeddings(randomEmbedding("normal", { width: 4 }), shapeOf(0.5), "normal");
  const settings = { ...quick.settings, "embedding.normal2.width": 4, "embedding.normal2.frozen": true };
  {
    using model = await trainModel(dataset, { ...quick, embedding, settings });
    const [seen, unseen] = (await model.normaliser.vectorsOf(["the", "zzyzx"])).map((vector) => [...vector]);
    const drawn = (word) => [...randomVectors("normal", { width: 4 }).vectorOf(word)];
    deepEqual(unseen.slice(0, 6), [...drawn("zzyzx"), 2.5, 1]);
    notEqual(unseen[6], unseen[0]);
    notEqual(seen[0], drawn("the")[0]);
    deepEqual(seen.slice(4, 6), [1.5, 1]);
    await model.save(files.path("model"));
  }
  equal(tf.memory().numTensors, before);
  await rejects(
    loadModel(files.path("model"), { parts: [shapeOf(0.4)], monitor: { notice() {} } }),
    /shape gives "a" other numbers than when this model was trained/,
  );
});

Deno.test("ours joined by + need no parts, and may be sparse or a vector file", async () => {
  using files = isolated();
  const vectors = files.write("few.vec", "2 2\nthe 1 2\nee 3 4\n");
  const options = { ...quick, embedding: `onehot+${vectors}` };
  using model = await trainModel(dataset, options);
  await model.save(files.path("model"));
  using again = await loadModel(files.path("model"));
  deepEqual(
    await again.normaliser.alternatives(["ee", "fell"]),
    await model.normaliser.alternatives(["ee", "fell"]),
  );
  const run = await runExperiment({ dataset, ...options });
  equal((await findRun({ dataset, ...quick, embedding: concatEmbeddings("onehot", vectors) })).id, run.id);
});

Deno.test("a faulty part is refused by name", async () => {
  using files = isolated();
  const embedding = (vectorOf) => ({
    ...quick,
    embedding: defineEmbedding({ name: "e", width: 2, vectorOf }),
  });
  const predicting = async (options) => await (await trainModel(dataset, options)).predict(dataset.test);
  const overlap = [0, 0].map((start) => ({ start, end: 1, replacement: "x", confidence: 1 }));
  const refusals = [
    [embedding(() => [1]), /e, of width 2, gave "a" 1 numbers/],
    [embedding(() => [1, NaN]), /not a finite number/],
    [embedding(() => [1, Math.random()]), /other numbers each time/],
    [
      { ...quick, system: defineEncoder({ name: "c", build: () => ({ width: 3, encode: (x) => x }) }) },
      /shape \[\d+, 3\].*\[\d+, 64\]/,
    ],
    [
      { system: defineSystem({ name: "s", label: () => ["one"] }) },
      /s must give a list of one label for each token/,
    ],
    [
      { system: "lookup", post: [definePostProcessor({ name: "p", revise: () => overlap })] },
      /p must give a list of edits/,
    ],
    [
      { system: "lookup", post: [definePostProcessor({ name: "lookup", revise: (e) => e })] },
      /Two parts .* "lookup"/,
    ],
  ];
  for (const [options, message] of refusals) await rejects(predicting(options), message);
  throws(() => defineEmbedding({ name: "a+b", width: 1, vectorOf: () => [1] }), /name is letters/);
  const system = defineSystem({ name: "s", train: () => ({ f() {} }), label: (tokens) => [...tokens] });
  await rejects(
    (await trainModel(dataset, { system })).save(files.path("model")),
    /can't be saved.*Function/,
  );
});
