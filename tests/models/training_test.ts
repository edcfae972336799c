import { deepEqual, equal, match, notDeepEqual, ok, rejects } from "node:assert/strict";
import { memoryUsage } from "node:process";
import { writeArchive } from "../../lib/base/archive.ts";
import { holdOut } from "../../lib/data/dataset.ts";
import {
  datasetOf,
  loadDataset,
  loadModel,
  mean,
  quantile,
  randomEmbedding,
  randomVectors,
  score,
  Stopped,
  tf,
  trainModel,
  useBackend,
} from "../../lib/mod.ts";
import { assertClose } from "../close.ts";
import { scratch } from "../scratch.ts";

await useBackend();
const sample = await loadDataset("sample");
const small = datasetOf(sample.train.slice(0, 150), sample.test.slice(0, 40));

function isolated() {
  const files = scratch();
  files.setEnv("LEXNORM_CACHE", files.path("cache"));
  return files;
}
const quick = (options = {}, dataset = small) => trainModel(dataset, { preset: "quick", ...options });
const weightsOf = async (
  { normaliser },
) => [await normaliser.parameters.weights(), await normaliser.embedding.parameters.weights()];

Deno.test("word-gru learns at quick, and its loss is pinned to its version", async () => {
  using _files = isolated();
  for (const [embedding, loss] of [["uniform", 2.44527], ["normal", 2.44135], ["cauchy", 2.47881]]) {
    using model = await quick({ embedding });
    deepEqual(model.info.versions, { "word-gru": 1, [embedding]: 1 });
    assertClose([model.info.curve[0].loss], [loss], 1e-3, embedding);
    ok(score(small.train, await model.predict(small.train)).paper.f1 >= 0.3);
  }
});

Deno.test("a seed settles the result, and another seed changes it", async () => {
  using _files = isolated();
  const settings = { epochs: 2 };
  using a = await quick({ settings }), b = await quick({ settings }), c = await quick({ settings, seed: 2 });
  deepEqual(await weightsOf(a), await weightsOf(b));
  notDeepEqual(a.info.curve, c.info.curve);
});

Deno.test("frozen vectors stay, learned ones move, and an unseen word has its own", async () => {
  using _files = isolated();
  const first = ["ee", "zzyzx"].map(randomVectors("normal", { width: 64 }).vectorOf),
    settings = { epochs: 2 };
  using frozen = await quick({ embedding: randomEmbedding("normal", { frozen: true }), settings });
  using learned = await quick({ embedding: randomEmbedding("normal"), settings });
  deepEqual(await frozen.normaliser.vectorsOf(["ee", "zzyzx"]), first);
  const [seen, unseen] = await learned.normaliser.vectorsOf(["ee", "zzyzx"]);
  notDeepEqual(seen, first[0]);
  deepEqual(unseen, first[1]);
});

Deno.test("random vectors have the paper's distributions", () => {
  const quartiles = { uniform: 1, normal: 0.6745, cauchy: 1 };
  for (const [name, quartile] of Object.entries(quartiles)) {
    const values = [...randomVectors(name, { width: 8000 }).vectorOf("word")];
    assertClose(
      [0.25, 0.5, 0.75].map((share) => quantile(values, share)),
      [-quartile, 0, quartile],
      0.07,
      name,
    );
    equal(Math.max(...values) > 100, name === "cauchy");
  }
  equal(Math.max(...randomVectors("cauchy", { limit: 3 }).vectorOf("word")), 3);
});

Deno.test("without <SELF> every word is a label of its own", async () => {
  using _files = isolated();
  const pairs = datasetOf([{ tokens: ["ee", "<SELF>", "fell"], labels: ["employee", "<SELF>", "fell"] }]);
  for (const [self, labels] of [[true, 2], [false, 3]]) {
    using model = await quick({ settings: { self, epochs: 40, case: "lower" } }, pairs);
    equal((await model.normaliser.state()).classes.length, labels);
    deepEqual((await model.predict(pairs.train))[0].labels, ["employee", "<SELF>", "fell"]);
  }
});

Deno.test("tags and empty documents pass through, and a very long document is not cut", async () => {
  using _files = isolated();
  using model = await quick({ settings: { self: false, epochs: 1 } });
  const long = Array(5000).fill("ee");
  const [tags, empty, whole] = await model.predict([{ tokens: ["@Ann", "#Pit", "https://x.example"] }, {
    tokens: [],
  }, { tokens: long }]);
  deepEqual([tags.labels, empty.labels, whole.labels.length], [tags.tokens, [], 5000]);
  deepEqual(await model.predict([{ tokens: [] }]), [{ tokens: [], labels: [] }]);
});

Deno.test("a stopped training frees its tensors, and goes on to the same result", async () => {
  using files = isolated();
  const settings = { epochs: 3 },
    stop = new AbortController(),
    notices = [],
    tensors = tf.memory().numTensors;
  const monitor = { signal: stop.signal, progress: ({ unit }) => unit === "steps" && stop.abort() };
  await rejects(quick({ settings, monitor }), Stopped);
  equal(tf.memory().numTensors, tensors);
  using resumed = await quick({ settings, monitor: { notice: (message) => notices.push(message) } });
  using straight = await quick({ settings });
  match(notices.join(), /Going on from the checkpoint at step \d+/);
  deepEqual([resumed.info.curve, await weightsOf(resumed)], [straight.info.curve, await weightsOf(straight)]);
  ok(files.list("cache/checkpoints").every((name) => name.endsWith(".lock")));
});

Deno.test("tensors and memory stay flat over epochs", async () => {
  using _files = isolated();
  const seen = [], before = tf.memory().numTensors;
  const progress = ({ done }) => done > 60 && seen.push({ ...tf.memory(), rss: memoryUsage.rss() });
  (await quick({ settings: { epochs: 20 }, monitor: { progress } })).dispose();
  // Up to 16 losses wait on the device to be read.
  const spread = (key) => Math.max(...seen.map((use) => use[key])) - Math.min(...seen.map((use) => use[key]));
  ok(seen.length > 1 && spread("numTensors") <= 16 && spread("numBytes") <= 64, JSON.stringify(seen));
  ok(mean(seen.slice(-2).map(({ rss }) => rss)) - seen[0].rss < 100e6);
  equal(tf.memory().numTensors, before);
});

Deno.test("a loss that is not a number stops the run, and says what to try", async () => {
  using _files = isolated();
  const tensors = tf.memory().numTensors;
  await rejects(
    quick({ settings: { rate: 1e30, clip: 0 } }),
    /word-gru diverged: the loss became (NaN|Infinity) at step \d+\. Try a lower/,
  );
  equal(tf.memory().numTensors, tensors);
});

Deno.test("with patience, training stops on the development split and keeps its best epoch", async () => {
  using _files = isolated();
  using model = await quick({ settings: { epochs: 200, patience: 3, schedule: "constant", rate: 0.5 } });
  const { curve } = model.info,
    best = Math.max(...curve.map(({ dev }) => dev)),
    { heldOut } = holdOut(small.train);
  equal(curve.length, curve.findLast(({ dev }) => dev === best).epoch + 3);
  equal(score(heldOut, await model.predict(heldOut)).paper.f1, best);
});

Deno.test("bad choices are refused by name", async () => {
  using _files = isolated();
  const refusals = [
    [{ settings: { hiden: 3 } }, /Unknown setting "hiden"[^]*hidden=32[^]*embedding\.frozen=false/],
    [{ settings: { epochs: 1.5 } }, /epochs must be a whole number/],
    [{ system: "gru" }, /Unknown system "gru"\. Choose from: lookup, word-gru/],
    [{ embedding: "gauss" }, /Unknown embedding "gauss"/],
    [{ system: "lookup", embedding: "normal" }, /lookup takes no embedding/],
    [{ system: "lookup", corpus: "x.txt" }, /lookup has no use for --corpus/],
    [{ system: "lookup", backend: "tpu" }, /Unknown backend "tpu"/],
    [{ preset: "slow" }, /Unknown preset/],
    [{ seed: -1 }, /A seed must be/],
  ];
  for (const [options, message] of refusals) await rejects(quick(options), message);
  const tokens = Array(300_000).fill("a");
  await rejects(quick({}, datasetOf([{ tokens, labels: tokens }])), /300000 tokens, too many/);
});

Deno.test("a damaged, foreign or newer model is refused", async () => {
  using files = isolated();
  await (await trainModel(small, { system: "lookup" })).save(files.path("good"));
  await writeArchive(files.path("newer"), { name: "model", format: 2 }, {});
  await rejects(
    loadModel(files.write("cut", Deno.readFileSync(files.path("good")).slice(0, -9))),
    /cut: this model is damaged/,
  );
  await rejects(loadModel(files.write("text", "ee\temployee")), /text: this is not a lexnorm model/);
  await rejects(loadModel(files.path("newer")), /format version 2, and this lexnorm reads up to version 1/);
  await rejects(loadModel(files.path("none")), /none: no such file/);
});
