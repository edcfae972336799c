import assert from "node:assert/strict";
import { range } from "../../lib/base/collections.ts";
import { Stopped } from "../../lib/base/errors.ts";
import { randomStream } from "../../lib/base/random.ts";
import { LanguageModel } from "../../lib/embeddings/elmo/language_model.ts";
import { NextWord } from "../../lib/embeddings/elmo/next_word.ts";
import { pretrainElmo } from "../../lib/embeddings/elmo/pretrain.ts";
import { planPretraining } from "../../lib/embeddings/language_pretraining.ts";
import { useBackend } from "../../lib/engine/backend.ts";
import { type Scalar, type Tensor, tf } from "../../lib/engine/tf.ts";
import { trainModel } from "../../lib/models/train.ts";
import { Parameters } from "../../lib/nn/parameters.ts";
import type { WordTagger } from "../../lib/systems/word_gru/tagger.ts";
import { scratch } from "../scratch.ts";
import { assertClose } from "../close.ts";
import { embeddingContract, REPORTS } from "./contract.ts";

const SMALL = { width: 8, filters: 16 };
const BUDGET = { epochs: 3, tokens: 0, batchTokens: 200, rate: 0.02, seed: 1 };
const PRETRAINING = { ...SMALL, ...BUDGET, vocabulary: 300, samples: 50, dropout: 0.1 };
const REPORT = ["ee", "cut", "his", "l", "hand"];

async function valuesOf(make: () => Tensor) {
  const tensor = tf.tidy(make), values = await tensor.array();
  tensor.dispose();
  return values as number[][];
}

embeddingContract("elmo", { pinned: { version: 1, sum: -38.51, withoutAvx512: -40.24 }, contextual: true });

Deno.test("neither of ELMo's directions sees the word that it predicts, or any beyond it", async () => {
  await useBackend();
  const model = new LanguageModel(new Parameters(1), SMALL);
  for (const direction of [0, 1]) {
    const read = (words: string[]) => model.read([words, ["other", "text"]])[direction]!;
    const states = await valuesOf(() => read(REPORT).layers[1]);
    for (const place of range(REPORT.length)) {
      const changed = REPORT.with(place, "xyz");
      let step = -1;
      const after = await valuesOf(() => {
        step = read(changed).next.indexOf("xyz");
        return read(changed).layers[1];
      });
      assert.equal(step, direction === 0 ? place : REPORT.length - 1 - place);
      assertClose(after.slice(0, step + 1).flat(), states.slice(0, step + 1).flat(), 1e-6);
      assert.notDeepEqual(after[step + 1], states[step + 1]);
      assertClose(after.slice(-3).flat(), states.slice(-3).flat(), 1e-6);
    }
  }
  model.parameters.dispose();
});

Deno.test("a token's ELMo vector is the two states that have just read it", async () => {
  await useBackend();
  const model = new LanguageModel(new Parameters(1), SMALL), { width } = SMALL;
  const top = (words: string[], row: number) =>
    valuesOf(() => model.layers([["first"], words])[2]!).then((rows) => rows[row + 1]!);
  const whole = await top(REPORT, 3);
  assertClose((await top(REPORT.slice(0, 4), 3)).slice(0, width), whole.slice(0, width), 1e-6);
  assertClose((await top(REPORT.slice(3), 0)).slice(width), whole.slice(width), 1e-6);
  const other = await top(REPORT.with(3, "r"), 3);
  assert.ok(other[0] !== whole[0] && other[width] !== whole[width]);
  model.parameters.dispose();
});

Deno.test("the gradient through ELMo's convolutions and LSTMs is that of finite differences", async () => {
  await useBackend();
  const model = new LanguageModel(new Parameters(1), SMALL), documents = [REPORT, ["occurred", "é"]];
  const loss = (): Scalar => tf.sum(tf.square(tf.concat(model.layers(documents))));
  for (const name of ["symbols", "filters.weights", "highway.0.gate.weights", "backward.0.0.input.weights"]) {
    const variable = model.parameters.variables.get(name)!;
    const measured = tf.tidy(() => {
      const gradient = tf.variableGrads(loss, [variable]).grads[variable.name]!, length = tf.norm(gradient);
      const start = tf.add(variable, 0), step = 2e-3;
      const at = (distance: number) => {
        variable.assign(tf.add(start, tf.mul(tf.div(gradient, length), distance)));
        return loss();
      };
      const slope = tf.div(tf.sub(at(step), at(-step)), 2 * step);
      variable.assign(start);
      return tf.div(slope, length);
    });
    assertClose(await measured.data(), [1], 0.03);
    measured.dispose();
  }
  model.parameters.dispose();
});

Deno.test("with every word among its rivals, the sampled softmax is the full one", async () => {
  await useBackend();
  const model = new LanguageModel(new Parameters(1), SMALL);
  const head = new NextWord([REPORT, REPORT, ["rare"]], 100, SMALL.width, 1);
  const [sampled, full] = await valuesOf(() => {
    const [reading] = model.read([REPORT]), states = tf.mul(reading!.layers[1], 100) as never;
    return tf.stack([
      head.sampledLoss(states, reading!.next, 2000, randomStream(1)),
      tf.mean(head.losses({ ...reading!, layers: [states, states] })),
    ]);
  }) as unknown as number[];
  assertClose([sampled!], [full!], 1e-4);
  assertClose(
    [head.unigramLoss("ee"), head.unigramLoss("unseen")],
    [Math.log(15 / 2), Math.log(15 / 2)],
    1e-4,
  );
  [model, head].forEach(({ parameters }) => parameters.dispose());
});

Deno.test("ELMo predicts held-out text better than word frequencies do", async () => {
  await useBackend();
  const documents = REPORTS.train.map(({ tokens }) => tokens.map((token) => token.toLowerCase()));
  const { report } = await pretrainElmo(documents, { ...PRETRAINING, width: 32, epochs: 2 }, { monitor: {} });
  const { forward, backward, unigram } = report.perplexity;
  assert.ok(Math.max(forward, backward) < 0.8 * unigram, JSON.stringify(report));
});

Deno.test("ELMo's pre-training goes on after a stop to the same weights", async () => {
  await useBackend();
  using files = scratch();
  const documents = REPORTS.train.slice(0, 20).map(({ tokens }) => tokens), checkpoints = files.folder;
  const whole = await pretrainElmo(documents, PRETRAINING, { monitor: {} });
  const stop = new AbortController(), notices: string[] = [];
  const monitor = { signal: stop.signal, progress: () => stop.abort() };
  await assert.rejects(pretrainElmo(documents, PRETRAINING, { monitor, checkpoints }), Stopped);
  const notice = (message: string) => void notices.push(message);
  assert.deepEqual(await pretrainElmo(documents, PRETRAINING, { monitor: { notice }, checkpoints }), whole);
  assert.match(notices.join(), /checkpoint at step 1/);
});

Deno.test("the tagger learns the mix of ELMo's layers, and layer 0 alone ignores context", async () => {
  using files = scratch();
  files.setEnv("LEXNORM_CACHE", files.folder);
  const train = (layer: string) =>
    trainModel(REPORTS, {
      embedding: { name: "elmo", settings: { ...SMALL, tokens: 500, layer } },
      preset: "quick",
      settings: { epochs: 1, batch: 50, tsne: false },
    });
  using mixed = await train("mix");
  const weights = await (mixed.normaliser as WordTagger).embedding.parameters.weights();
  assert.equal(new Set(weights.get("mix.logits")).size, 3);

  using spelt = await train("0");
  const vector = (...tokens: string[]) => (spelt.normaliser as WordTagger).vectorsOf(["l"], [{ tokens }]);
  assertClose((await vector("his", "l", "hand"))[0]!, (await vector("5", "l"))[0]!, 1e-4);
  assert.equal(files.list("embeddings").filter((name) => !name.includes(".")).length, 1);
});

Deno.test("a budget of tokens limits first the passes, then the corpus; held-out text is not trained on", () => {
  const documents = range(100).map((d) => range(10).map((i) => `${d}.${i}`));
  const plan = (tokens: number) => planPretraining(documents, { ...BUDGET, tokens });
  assert.deepEqual(plan(0).corpus, { documents: 95, tokens: 950, epochs: 3 });
  assert.deepEqual(plan(2000).corpus, { documents: 95, tokens: 950, epochs: 2 });
  assert.deepEqual(plan(305).corpus, { documents: 30, tokens: 300, epochs: 1 });
  assert.deepEqual([...plan(0).heldOut, ...plan(0).kept], documents);
  const long = planPretraining([range(1000).map(String)], BUDGET);
  assert.deepEqual([...long.heldOut, ...long.kept].map(({ length }) => length), [200, 200, 200, 200, 200]);
});
