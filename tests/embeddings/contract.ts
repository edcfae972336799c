/** The one suite that every kind of embedding passes. */
import assert from "node:assert/strict";
import { readArchive, writeArchive } from "../../lib/base/archive.ts";
import { resolveSettings, type Settings, withPrefix } from "../../lib/base/settings.ts";
import { inferConvention } from "../../lib/data/convention.ts";
import { datasetOf, loadDataset } from "../../lib/data/dataset.ts";
import { Resources } from "../../lib/data/resources.ts";
import type { Embedding, Words } from "../../lib/embeddings/embedding.ts";
import { embeddingNamed } from "../../lib/embeddings/registry.ts";
import { useBackend } from "../../lib/engine/backend.ts";
import { cpuFeatures } from "../../lib/engine/hardware.ts";
import { type Tensor1D, type Tensor2D, tf } from "../../lib/engine/tf.ts";
import { score } from "../../lib/evaluation/metrics.ts";
import { trainModel } from "../../lib/models/train.ts";
import { assertClose } from "../close.ts";
import { scratch } from "../scratch.ts";

/** 150 of the sample's accident reports; its work orders are shorter. */
export const REPORTS = datasetOf(
  (await loadDataset("sample")).train.filter(({ tokens }) => tokens.length > 12).slice(0, 150),
);

const DOCUMENTS: Words[] = [
  ["ee", "cut", "his", "l", "hand", "."],
  ["the", "belt", "was", "10", "ft", "l", "zzyzx", "__proto__", "naïve", "😀", "x".repeat(300), "the"],
  ["hand"],
];
/** The places of `l` among all the tokens. */
const [FIRST_L, SECOND_L] = [3, 11];

export interface Contract {
  /**
   * The kind's version, and a weighted sum of its `quick` rows. When the sum moves, raise the version. Long pre-training
   * makes much of the order of additions, so such a kind has a second sum, for processors without AVX-512.
   */
  pinned: { version: number; sum: number; withoutAvx512?: number };
  /** Whether a word's vector depends on its neighbours. */
  contextual?: boolean;
  /** The embedding's own settings, with no prefix. */
  settings?: Settings;
  /** By default, `word-gru`. */
  system?: string;
  /** Writes the vector file, for the kind that reads one, and gives its path. */
  vectors?(files: ReturnType<typeof scratch>): string;
}

async function valuesOf(make: () => Tensor2D): Promise<number[][]> {
  const tensor = tf.tidy(make), values = await tensor.array();
  tensor.dispose();
  return values;
}

async function rowsOf(embedding: Embedding, documents: Words[]): Promise<number[][]> {
  await embedding.prepare?.(documents, {});
  return await valuesOf(() => embedding.embed(documents).dense());
}

async function checkProjection(embedding: Embedding): Promise<void> {
  await embedding.prepare?.(DOCUMENTS, {});
  // The product, then its gradients by the weights and the bias.
  const through = (project: (weights: Tensor2D, bias: Tensor1D) => Tensor2D) =>
    valuesOf(() => {
      const weights = tf.randomNormal(
        [embedding.width, 3],
        0,
        embedding.width ** -0.5,
        "float32",
        1,
      ) as Tensor2D;
      const bias = tf.tensor1d([1, 2, 3]);
      const loss = tf.grads((weights, bias) =>
        tf.mean(tf.square(project(weights as Tensor2D, bias as Tensor1D)))
      );
      const parts = [project(weights, bias), ...loss([weights, bias])];
      return tf.concat(parts.map((part) => tf.reshape(part, [-1, 3]) as Tensor2D));
    });
  const direct = await through((weights, bias) => embedding.embed(DOCUMENTS).project(weights, bias));
  const rows = tf.tensor2d(await rowsOf(embedding, DOCUMENTS));
  const dense = await through((weights, bias) => tf.add(tf.matMul(rows, weights), bias));
  rows.dispose();
  assertClose(direct.flat(), dense.flat(), 1e-3);
}

/** Declares the test of the registered kind with this name. */
export function embeddingContract(name: string, contract: Contract): void {
  const options = { sanitizeResources: false, sanitizeOps: false };
  Deno.test(`the ${name} embedding keeps the contract`, options, async (test) => {
    using files = scratch();
    files.setEnv("LEXNORM_CACHE", files.path("cache"));
    await useBackend();
    const kind = embeddingNamed(name), vectors = contract.vectors?.(files), tensors = tf.memory().numTensors;
    const tuned = kind.tuned?.({ preset: "quick", dataset: REPORTS, embedding: name });
    const embedding = await kind.build({
      documents: REPORTS.train,
      convention: inferConvention(REPORTS.train),
      settings: resolveSettings(kind.settings, "quick", { ...tuned, ...contract.settings }),
      seed: 1,
      resources: new Resources(REPORTS, { vectors }),
      monitor: {},
    });
    const rows = await rowsOf(embedding, DOCUMENTS);

    await test.step("every token has one finite row, however odd it is", () => {
      assert.deepEqual(rows.map(({ length }) => length), DOCUMENTS.flat().map(() => embedding.width));
      assert.ok(rows.flat().every(Number.isFinite));
      assert.notDeepEqual(rows[0], rows[1]);
    });

    await test.step("its numbers are those of its version", () => {
      const sum = rows.flat().reduce((total, value, i) => total + value * Math.sin(i), 0);
      assert.equal(kind.version, contract.pinned.version);
      // Processors round differently, and pre-training magnifies that.
      const { sum: usual, withoutAvx512 = usual } = contract.pinned;
      assertClose([sum], [cpuFeatures().includes("avx512f") ? usual : withoutAvx512], 0.02);
    });

    await test.step("a document's rows don't depend on the rest of its batch", async () => {
      const alone = [];
      for (const document of DOCUMENTS) alone.push(...await rowsOf(embedding, [document]));
      assertClose(alone.flat(), rows.flat(), 1e-3);
    });

    await test.step(`a word's row ${contract.contextual ? "follows" : "ignores"} its context`, () => {
      const differs = rows[FIRST_L]!.some((value, i) => Math.abs(value - rows[SECOND_L]![i]!) > 1e-3);
      assert.equal(differs, contract.contextual ?? false);
    });

    await test.step("projecting the rows is multiplying them, forwards and backwards", () =>
      checkProjection(embedding));

    await test.step("its state gives the same rows, with no cache and no files", async () => {
      using elsewhere = scratch();
      elsewhere.setEnv("LEXNORM_CACHE", elsewhere.path("cache"));
      const archive = { name: "state", format: 1 };
      await writeArchive(elsewhere.path("state"), archive, await embedding.state());
      const restored = await kind.restore(await readArchive(elsewhere.path("state"), archive));
      assertClose((await rowsOf(restored, DOCUMENTS)).flat(), rows.flat(), 1e-4);
      restored.dispose();
    });

    await test.step("disposing of it frees every tensor", () => {
      embedding.dispose();
      assert.equal(tf.memory().numTensors, tensors);
    });

    await test.step("quick learns 150 reports to an F1 of 0.3", async () => {
      using model = await trainModel(REPORTS, {
        system: contract.system,
        embedding: vectors ?? name,
        preset: "quick",
        settings: withPrefix("embedding", contract.settings ?? {}),
      });
      const { f1 } = score(REPORTS.train, await model.predict(REPORTS.train), model.convention).paper;
      assert.ok(f1 >= 0.3, `F1 is ${f1}`);
    });
  });
}
