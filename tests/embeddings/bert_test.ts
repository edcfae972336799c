import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { range } from "../../lib/base/collections.ts";
import { sha256 } from "../../lib/base/hash.ts";
import { projectPath } from "../../lib/base/paths.ts";
import { randomStream } from "../../lib/base/random.ts";
import { datasetOf } from "../../lib/data/dataset.ts";
import type { Pooling } from "../../lib/embeddings/bert/encoder.ts";
import { readBert } from "../../lib/embeddings/bert/files.ts";
import { BERT_BASE, fetchModel, isCached } from "../../lib/embeddings/bert/hub.ts";
import { masked } from "../../lib/embeddings/bert/pretrain.ts";
import { BertReader, type BertState } from "../../lib/embeddings/bert/reader.ts";
import { readSafetensors } from "../../lib/embeddings/bert/safetensors.ts";
import { pieceScorer, Transformer } from "../../lib/embeddings/bert/transformer.ts";
import { windowsOver, WordPieces } from "../../lib/embeddings/bert/word_pieces.ts";
import { useBackend } from "../../lib/engine/backend.ts";
import { crossEntropy } from "../../lib/engine/kernels/cross_entropy.ts";
import { type Scalar, tf } from "../../lib/engine/tf.ts";
import { loadModel } from "../../lib/models/model.ts";
import { concatEmbeddings } from "../../lib/mod.ts";
import { resolveRecipe } from "../../lib/models/recipe.ts";
import { trainModel } from "../../lib/models/train.ts";
import { Parameters } from "../../lib/nn/parameters.ts";
import expected from "../fixtures/bert.json" with { type: "json" };
import { scratch } from "../scratch.ts";
import { assertClose } from "../close.ts";
import { embeddingContract, REPORTS } from "./contract.ts";

const FOLDER = projectPath("tests/fixtures/tiny_bert");
const readFolder = (folder: string) => readBert((name) => join(folder, name));
const TINY = await readFolder(FOLDER);
const FEW = datasetOf(REPORTS.train.slice(0, 20));

async function statesOf(model: BertState["model"], documents: string[][], pooling: Partial<Pooling> = {}) {
  await useBackend();
  const reader = new BertReader({ model, width: 0, pooling: { layer: 100, pieces: "first", ...pooling } });
  const read = await reader.read(documents, {});
  reader.dispose();
  return read.flatMap(([rows]) => [...rows!]);
}

embeddingContract("bert", { pinned: { version: 1, sum: 0.2647 }, contextual: true, system: "bert-ff" });

Deno.test("BERT's word pieces and hidden states are those of transformers", async () => {
  const pieces = new WordPieces(TINY.vocabulary);
  const framed = expected.documents.map((words) => pieces.framed(words.flatMap((word) => pieces.of(word))));
  assert.deepEqual(framed, expected.tiny.pieces);
  assertClose(await statesOf(TINY, expected.documents), expected.tiny.states, 1e-4);
  assertClose(await statesOf(TINY, expected.documents, { layer: 1 }), expected.tiny.firstLayer, 1e-4);
});

Deno.test("bert-base-uncased is within 1e-3 of transformers", { ignore: !isCached(BERT_BASE) }, async () => {
  const states = (await statesOf(BERT_BASE, expected.documents)).filter((_, i) =>
    i % expected.base.stride === 0
  );
  assert.equal(states.length, expected.base.states.length);
  const furthest = Math.max(...states.map((value, i) => Math.abs(value - expected.base.states[i]!)));
  assert.ok(furthest < 1e-3, `They differ by ${furthest}.`);
});

Deno.test("the masked language model's loss and gradients are those of transformers", async () => {
  await useBackend();
  const parameters = new Parameters(TINY.weights), bert = new Transformer(parameters, TINY.shape);
  const logitsOf = pieceScorer(bert), { pieces, loss, pieceGradient, keyGradient } = expected.tiny;
  const variables = ["embeddings.word_embeddings.weight", "encoder.layer.0.attention.self.key.weight"]
    .map((name) => parameters.variables.get(name)!);
  const { value, grads } = tf.variableGrads(
    (): Scalar => tf.mean(crossEntropy(logitsOf(bert.states(pieces)), pieces.flat())),
    variables,
  );
  assertClose(await value.data(), [loss], 1e-4);
  assertClose(await grads[variables[0]!.name]!.data(), pieceGradient, 1e-5);
  assertClose(await grads[variables[1]!.name]!.data(), keyGradient, 1e-5);
  tf.dispose([value, grads]);
  parameters.dispose();
});

Deno.test("every token has a piece, and text is never a special one", async () => {
  const pieces = new WordPieces(TINY.vocabulary);
  assert.deepEqual(pieces.of("\u200b"), [pieces.special.unknown]);
  assert.ok(!pieces.of("[MASK]").includes(pieces.special.mask));
  const [dot, slash] = [".", "/"].map((mark) => TINY.vocabulary.pieces.indexOf(mark));
  assert.deepEqual(pieces.of("./"), [dot, slash]);
  const apart = await statesOf(TINY, [[".", "/"]]), { width } = TINY.shape;
  const mean = range(width).map((j) => (apart[j]! + apart[width + j]!) / 2);
  assertClose(await statesOf(TINY, [["./"]], { pieces: "mean" }), mean, 1e-4);
});

Deno.test("a long document is read in windows that keep each piece once, away from their edges", async () => {
  for (const size of [1, 2, 7, 30]) {
    for (const length of range(100)) {
      const windows = windowsOver(length, size), margin = Math.floor(size / 4);
      assert.deepEqual(
        windows.flatMap(({ from, to }) => range(to - from).map((i) => from + i)),
        range(length),
      );
      for (const { start, end, from, to } of windows) {
        assert.equal(end - start, Math.min(size, length));
        assert.ok((start === 0 || from - start >= margin) && (end === length || end - to >= margin));
      }
    }
  }
  const words = range(100).map((i) => "abcdefghijklmnopqrstuvw"[i % 23]!), { width } = TINY.shape;
  const states = await statesOf(TINY, [["x"], words, words.slice(0, 30)]).then((all) => all.slice(width));
  for (const { start, end, from, to } of windowsOver(100, 30)) {
    const alone = await statesOf(TINY, [words.slice(start, end)]);
    assertClose(
      states.slice(from * width, to * width),
      alone.slice((from - start) * width, (to - start) * width),
      1e-4,
    );
  }
});

Deno.test("masking chooses 15% of the pieces, never [CLS] or [SEP], and hides 8 in 10 of them", () => {
  const framed = range(100).map(() => [1, ...range(100).map((i) => 10 + i), 2]);
  const { sequences, rows, targets } = masked(framed, { mask: 3, pieces: 10_000 }, randomStream(1));
  const [before, after] = [framed.flat(), sequences.flat()], chosen = new Set(rows);
  assert.equal(chosen.size, 1500);
  assert.deepEqual(targets, rows.map((row) => before[row]));
  assert.ok(
    targets.every((id) => id >= 10) && after.every((id, row) => chosen.has(row) || id === before[row]),
  );
  const share = (test: (row: number) => boolean) => rows.filter(test).length / rows.length;
  assertClose(
    [share((row) => after[row] === 3), share((row) => after[row] === before[row])],
    [0.8, 0.1],
    0.03,
  );
});

Deno.test("a BERT from a folder trains on, and its saved model needs neither folder nor cache", async () => {
  using files = scratch();
  files.setEnv("LEXNORM_CACHE", files.path("cache"));
  cpSync(FOLDER, files.path("bert"), { recursive: true });
  const settings = { model: files.path("bert"), pretrain: true, rate: 0.02, epochs: 3 };
  using model = await trainModel(FEW, {
    system: "bert-ff",
    preset: "quick",
    embedding: { name: "bert", settings },
    settings: { tsne: false },
  });
  // deno-lint-ignore no-explicit-any
  const { perplexity } = (await model.artefacts() as any).embedding;
  assert.ok(perplexity.after < 0.6 * perplexity.before, JSON.stringify(perplexity));

  const documents = [...FEW.train, { tokens: [] }, { tokens: ["unseen", "wrds"] }];
  const edits = await model.propose(documents);
  const [store] = files.list("cache/embeddings").filter((name) => name.startsWith("bert-vectors"));
  assert.equal(files.list(`cache/embeddings/${store}`).length, FEW.train.length);
  await model.save(files.path("model"));
  for (const name of ["bert", "cache"]) Deno.removeSync(files.path(name), { recursive: true });
  using loaded = await loadModel(files.path("model"));
  const sure = (all: typeof edits) => all.flat().map(({ confidence }) => confidence);
  assert.ok(edits.flat().length > 0);
  assertClose(sure(await loaded.propose(documents)), sure(edits), 1e-3);
});

Deno.test("a folder may list its pieces in vocab.txt; a broken one is refused with the file and the cause", async () => {
  using files = scratch();
  const altered = (name: string, content?: string | Uint8Array) => {
    cpSync(FOLDER, files.folder, { recursive: true });
    if (content === undefined) Deno.removeSync(files.path(name));
    else files.write(name, content);
    return readFolder(files.folder);
  };
  const config = JSON.parse(Deno.readTextFileSync(join(FOLDER, "config.json")));
  const configured = (changes: object) => altered("config.json", JSON.stringify({ ...config, ...changes }));
  await assert.rejects(
    configured({ model_type: "roberta" }),
    /config.json: this is not a plain BERT's \(model_type/,
  );
  await assert.rejects(configured({ num_hidden_layers: 3 }), /model.safetensors: it has no encoder.layer.2/);
  await assert.rejects(
    configured({ vocab_size: 20 }),
    /tokenizer.json: it has more than the model's 20 pieces/,
  );
  await assert.rejects(altered("config.json", "{"), /config.json: this is not JSON/);
  await assert.rejects(altered("model.safetensors"), /model.safetensors: no such file/);
  const bytes = Deno.readFileSync(join(FOLDER, "model.safetensors"));
  for (const length of [0, 100, bytes.length - 1]) {
    await assert.rejects(altered("model.safetensors", bytes.slice(0, length)), /or it is cut short/);
  }
  files.write("vocab.txt", `\ufeff${TINY.vocabulary.pieces.join("\r\n")}\r\n`);
  assert.deepEqual(await altered("tokenizer.json"), TINY);
  const settings = { "embedding.model": "bert-large" };
  await assert.rejects(trainModel(FEW, { system: "bert-ff", settings }), /There is no folder "bert-large"/);
});

Deno.test("an edit of the reader's own BERT changes the run's id, in a concatenation too", async () => {
  using files = scratch();
  cpSync(FOLDER, files.folder, { recursive: true });
  const requests = [
    { system: "bert-ff", settings: { "embedding.model": files.folder } },
    { embedding: concatEmbeddings("normal", "bert"), settings: { "embedding.bert.model": files.folder } },
  ];
  const checksums = () =>
    Promise.all(requests.map(async (request) => (await resolveRecipe(FEW, request)).checksums));
  const before = await checksums();
  assert.deepEqual(await checksums(), before);
  const weights = Deno.readFileSync(files.path("model.safetensors"));
  files.write("model.safetensors", weights.with(-1, weights.at(-1) ^ 1));
  (await checksums()).forEach((after, i) => assert.notDeepEqual(after, before[i]));
});

Deno.test("safetensors of half precision are widened", async () => {
  using files = scratch();
  const header = JSON.stringify({
    half: { dtype: "F16", shape: [2], data_offsets: [0, 4] },
    brain: { dtype: "BF16", shape: [2], data_offsets: [4, 8] },
  });
  const parts = [
    BigUint64Array.of(BigInt(header.length)),
    header,
    Uint16Array.of(0x3e00, 0xc000, 0x3fc0, 0xc000),
  ];
  const tensors = await readSafetensors(files.write("half", await new Blob(parts).bytes()));
  assert.deepEqual([...tensors.values()].map(({ values }) => [...values()]), [[1.5, -2], [1.5, -2]]);
});

Deno.test("a download honours the HF_* variables, and is made once", async () => {
  using files = scratch();
  const requests: string[] = [];
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url, headers }) => {
    requests.push(`${new URL(url).pathname} ${headers.get("authorization")}`);
    return new Response("{}");
  });
  const reference = {
    repository: "a/b",
    revision: "c",
    files: { "d.json": { bytes: 2, sha256: sha256("{}") } },
  };
  const fetched = async () => (await fetchModel(reference, {}))("d.json");
  const variables = {
    HF_HOME: files.path("hf"),
    HF_ENDPOINT: `http://127.0.0.1:${server.addr.port}/`,
    HF_TOKEN: "t",
  };
  for (const [name, value] of Object.entries(variables)) files.setEnv(name, value);
  files.setEnv("HF_HUB_CACHE");
  files.setEnv("LEXNORM_CACHE", files.path("cache"));
  files.setEnv("HF_HUB_OFFLINE", "1");
  await assert.rejects(fetched(), /HF_HUB_OFFLINE forbids/);

  Deno.mkdirSync(files.path("hf/hub/models--a--b/snapshots/c"), { recursive: true });
  const copy = files.write("hf/hub/models--a--b/snapshots/c/d.json", "{}");
  assert.equal(await fetched(), copy);
  Deno.writeTextFileSync(copy, "[]");
  files.setEnv("HF_HUB_OFFLINE");
  assert.equal(Deno.readTextFileSync(await fetched()), "{}");
  await fetched();
  assert.deepEqual(requests, ["/a/b/resolve/c/d.json Bearer t"]);
});
