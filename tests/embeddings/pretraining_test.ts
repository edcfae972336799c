/** The corpus, the cache and skip-gram. */
import assert from "node:assert/strict";
import { countOf, range } from "../../lib/base/collections.ts";
import { Stopped } from "../../lib/base/errors.ts";
import { projectPath } from "../../lib/base/paths.ts";
import { randomStream } from "../../lib/base/random.ts";
import { inferConvention } from "../../lib/data/convention.ts";
import { type Dataset, developmentSplit, isDatasetAtHand, loadDataset } from "../../lib/data/dataset.ts";
import { isAtHand } from "../../lib/data/download.ts";
import { NARRATIVES_FILE } from "../../lib/data/narratives.ts";
import { Resources } from "../../lib/data/resources.ts";
import { sourceOf } from "../../lib/data/sources.ts";
import { corpusOf, pretrained } from "../../lib/embeddings/pretraining.ts";
import { GROUP, GROUPS_A_STEP, layoutOf } from "../../lib/embeddings/skipgram/layout.ts";
import { Machine } from "../../lib/embeddings/skipgram/machine.ts";
import { encodeCorpus, noiseWords, planRound, subsample } from "../../lib/embeddings/skipgram/plan.ts";
import { trainSkipGram } from "../../lib/embeddings/skipgram/train.ts";
import { VectorTable } from "../../lib/embeddings/vectors/table.ts";
import { dot, readVectors, subwordsOf } from "../../lib/embeddings/word_vectors.ts";
import { scratch } from "../scratch.ts";
import { assertClose } from "../close.ts";

const sample = await loadDataset("sample"), texts = sample.train.map(({ tokens }) => tokens);
const SETTINGS = {
  width: 32,
  window: 7,
  negatives: 5,
  minCount: 1,
  subsample: 0,
  epochs: 2,
  rate: 0.05,
  seed: 1,
};
const SUBWORDS = { shortest: 3, longest: 6, buckets: 2000 };

function jobOf(dataset: Dataset, corpus?: string) {
  return {
    resources: new Resources(dataset, { corpus }),
    convention: inferConvention(dataset.train),
    monitor: {},
  };
}

Deno.test("no test or development document is pre-trained on", async () => {
  using files = scratch();
  const joined = (documents: readonly (readonly string[])[]) =>
    documents.map((words) => words.join(" ")).sort();
  const { train, test: development } = developmentSplit(sample);
  const unseen = joined([...sample.test, ...development].map(({ tokens }) => tokens));
  const own = joined(await (await corpusOf(jobOf(sample))).documents());
  assert.deepEqual(own, joined(train.map(({ tokens }) => tokens)).filter((text) => !unseen.includes(text)));

  const path = files.write("corpus.txt", ["Hose BRKN, see @bob", ...unseen].join("\r\n").toUpperCase());
  const given = await corpusOf(jobOf(sample, path)),
    both = await corpusOf(jobOf(sample, path), { withTraining: true });
  assert.deepEqual(await given.documents(), [["hose", "brkn", ",", "see", "<mention>"]]);
  assert.equal((await both.documents()).length, own.length + 1);
  assert.notEqual(given.checksum, both.checksum);
  await assert.rejects(corpusOf(jobOf(sample, files.write("empty.txt", "\n"))), /empty\.txt: it has no text/);
});

const SHARERS = ["us-accidents-1k", "maintnorm-lower"];
Deno.test("the datasets that use the accident narratives share one corpus", {
  ignore: !SHARERS.every(isDatasetAtHand) || !isAtHand(sourceOf(NARRATIVES_FILE)),
}, async () => {
  const checksums = new Set();
  for (const name of SHARERS) checksums.add((await corpusOf(jobOf(await loadDataset(name)))).checksum);
  assert.equal(checksums.size, 1);
});

Deno.test("a model is trained once for its key, and again if its file is damaged", async () => {
  using files = scratch();
  files.setEnv("LEXNORM_CACHE", files.folder);
  let trainings = 0;
  const get = (width: number) =>
    pretrained({ name: "toy", version: 1, width }, {}, () => Promise.resolve(++trainings));
  assert.deepEqual(await Promise.all([get(1), get(1)]), [1, 1]);
  files.write(`embeddings/${files.list("embeddings")[0]}`, "damaged");
  assert.deepEqual([await get(1), await get(1), await get(2)], [2, 2, 3]);
});

Deno.test("a step of the kernel is a step of plain gradient ascent on the skip-gram objective", async () => {
  // Five words, each with its own row and one of two buckets; two slices, the second padded.
  const width = 150, window = 2, negatives = 3, rate = 0.1, random = randomStream(1);
  const layout = layoutOf({ width, window, words: 5, buckets: 2, parts: 10 }), { at, row } = layout;
  using machine = await Machine.start(layout, 1);
  const partsOf = (word: number) => [word, 5 + word % 2];
  machine.integers.set(range(5).flatMap(partsOf), at.parts / 4);
  machine.integers.set(range(6).map((i) => 2 * i), at.starts / 4);
  const read = () => range(row.hidden).map((i) => machine.piecesOf(i).flatMap((piece) => [...piece]));
  for (const piece of range(row.hidden).flatMap((i) => machine.piecesOf(i))) {
    piece.set(piece.map(() => random() - 0.5));
  }
  const before = read(), expected = read();

  const words = Int32Array.of(0, 1, 2, 0, 3, 1, 2), documents = Int32Array.of(0, 0, 0, 0, 1, 1, 1);
  assert.ok(words.length < GROUP * GROUPS_A_STEP);
  machine.run(
    planRound(machine, {
      text: { words, documents },
      start: 0,
      rate,
      negatives,
      noise: Int32Array.of(4),
      random,
    }),
  );

  words.forEach((word, i) => {
    const hidden = range(width).map((j) => (before[word]![j]! + before[partsOf(word)[1]!]![j]!) / 2);
    const learn = (other: number, label: number, weight: number) => {
      const output = before[row.outputs + other]!,
        step = rate * weight * (label - 1 / (1 + Math.exp(-dot(hidden, output))));
      for (const j of range(width)) {
        for (const part of partsOf(word)) expected[part]![j]! += step * output[j]!;
        expected[row.outputs + other]![j]! += step * hidden[j]!;
      }
    };
    words.forEach((context, k) => {
      const reach = [0, 1, 0.5][Math.abs(i - k)];
      if (!reach || documents[i] !== documents[k]) return;
      learn(context, 1, reach);
      learn(4, 0, negatives * reach);
    });
  });
  assertClose(read().flat(), expected.flat(), 1e-4);
});

Deno.test("noise words follow the counts to the power of 0.75, and only common words are skipped", () => {
  assert.deepEqual([...countOf(noiseWords([81, 16, 1])).values()], [72, 21, 3]);
  const corpus = encodeCorpus([[...Array(9990).fill("the"), ...Array(9).fill("belt"), "rare"]], 2);
  assert.deepEqual(corpus.vocabulary.items, ["the", "belt"]);
  const kept = countOf(subsample(corpus, 0.01, randomStream(1)).words);
  assert.equal(kept.get(1), 9);
  assert.ok(Math.abs(kept.get(0)! - 1100) < 100);
});

Deno.test("the vectors are the same with any number of threads, and differ by seed", async () => {
  const train = (threads: number, seed = 1) =>
    trainSkipGram(texts.slice(0, 60), { ...SETTINGS, width: 512, subwords: SUBWORDS, seed }, { threads });
  const alone = await train(1);
  assert.deepEqual(await train(2), alone);
  assert.deepEqual(await train(7), alone);
  assert.notDeepEqual((await train(1, 2)).rows.steps, alone.rows.steps);
});

Deno.test("a stopped pre-training goes on to the same vectors, even from a damaged checkpoint", async () => {
  using files = scratch();
  const whole = await trainSkipGram(texts, SETTINGS), checkpoints = files.folder, notices: string[] = [];
  const monitor = { notice: (message: string) => void notices.push(message) };
  await assert.rejects(
    trainSkipGram(texts, SETTINGS, { checkpoints, monitor: { signal: AbortSignal.abort() } }),
    Stopped,
  );
  assert.deepEqual(await trainSkipGram(texts, SETTINGS, { checkpoints, monitor }), whole);
  Deno.truncateSync(files.path("skipgram.checkpoint"), 5000);
  assert.deepEqual(await trainSkipGram(texts, SETTINGS, { checkpoints, monitor }), whole);
  assert.match(notices.join("\n"), /^Going on from the checkpoint.*\nStarting afresh/);
});

Deno.test("words with the same contexts become neighbours, and FastText places an unseen word by its n-grams", async () => {
  const topics = [["finger", "thumb", "wrist", "elbow"], ["conveyor", "pulley", "crusher", "hopper"]];
  const random = randomStream(1),
    corpus = range(600).map((i) => range(6).map(() => topics[i % 2]![Math.floor(4 * random())]!));
  const nearest = (table: VectorTable, word: string) =>
    table.neighbours(word, 3).map(({ word }) => word).sort();
  const word2vec = new VectorTable(await trainSkipGram(corpus, { ...SETTINGS, rate: 0.01 }));
  assert.deepEqual(nearest(word2vec, "finger"), ["elbow", "thumb", "wrist"]);
  assert.deepEqual(nearest(word2vec, "conveyer"), []);
  const fastText = new VectorTable(
    await trainSkipGram(corpus, { ...SETTINGS, rate: 0.01, subwords: SUBWORDS }),
  );
  assert.ok(nearest(fastText, "conveyer").every((word) => topics[1]!.includes(word)));
  assert.equal(nearest(fastText, "conveyer").length, 3);
  assert.deepEqual(subwordsOf("a😀", { shortest: 3, longest: 4 }), ["<a😀", "<a😀>", "a😀>"]);
});

Deno.test("a pre-training that can't work says what to change", async () => {
  await assert.rejects(trainSkipGram([["once"]], { ...SETTINGS, minCount: 2 }), /Lower embedding\.minCount/);
  await assert.rejects(trainSkipGram(texts, { ...SETTINGS, rate: 10 }), /diverged/);
  const huge = { ...SETTINGS, width: 512, subwords: { ...SUBWORDS, buckets: 1e7 } };
  await assert.rejects(trainSkipGram([["a"]], huge), /the limit is 4000 MB/);
});

Deno.test("embedding export writes a file of vectors", async () => {
  using files = scratch();
  const args = [
    "embedding",
    "export",
    "fasttext",
    "--dataset=sample",
    "--preset=quick",
    "--set=embedding.epochs=1",
  ];
  const { success, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", projectPath("lib/cli/main.ts"), ...args, "--out", files.path("sample.bin.gz")],
    env: { LEXNORM_CACHE: files.path("cache") },
  }).output();
  assert.ok(success, new TextDecoder().decode(stderr));
  const table = await readVectors(files.path("sample.bin.gz"));
  assert.deepEqual([table.width, table.has("belt")], [64, true]);
});
