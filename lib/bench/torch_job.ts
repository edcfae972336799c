/** Hands PyTorch the very documents, batches and learning rates of one of our trainings. */
import { join } from "node:path";
import { range, sum, Vocabulary } from "../base/collections.ts";
import { inferConvention, inputForm } from "../data/convention.ts";
import type { Dataset } from "../data/dataset.ts";
import type { Document } from "../data/document.ts";
import { useBackend } from "../engine/backend.ts";
import { type RecipeOptions, resolveRecipe } from "../models/recipe.ts";
import { batchesOf } from "../nn/fit.ts";
import { rateAt } from "../nn/training_settings.ts";
import { LabelSet } from "../systems/word_gru/label_set.ts";
import type { TaggerSettings } from "../systems/word_gru/settings.ts";
import { type BenchContext, peerPython, peerScript } from "./benchmark.ts";

export interface TorchJob {
  /** Starts the peer on this job. */
  command: string[];
  /** How many tokens each step trains on. */
  tokens: number[];
}

/** All the runs share the first one's batches. `dataset.test` is only predicted, never scored. */
export async function torchJob(
  dataset: Dataset,
  requests: readonly RecipeOptions[],
  { folder, monitor, backend }: BenchContext,
): Promise<TorchJob> {
  const runs = await Promise.all(
    requests.map(async (request) => (await resolveRecipe(dataset, request)).config),
  );
  const { seed } = runs[0]!, settings = runs[0]!.settings as TaggerSettings, { train } = dataset;
  const convention = inferConvention(train),
    labels = new LabelSet(convention, settings),
    vocabulary = new Vocabulary(["\n"]);
  const formsOf = ({ tokens }: Document): string[] => tokens.map((token) => inputForm(token, convention));
  const batches = range(settings.epochs).flatMap((epoch) =>
    batchesOf(range(train.length), settings.batch, seed, epoch)
  );
  const job = {
    runs,
    batches,
    rates: batches.map((_, step) => rateAt(settings, step, batches.length)),
    words: train.map((document) => formsOf(document).map((word) => vocabulary.add(word))),
    classes: train.map((document) =>
      document.tokens.map((token, i) => labels.encode(token, document.labels[i]!))
    ),
    unseen: dataset.test.map((document) => formsOf(document).map((word) => vocabulary.idOf(word) ?? 0)),
    vocabulary: vocabulary.size,
    labels: labels.classes.size,
    device: !(await useBackend(backend, monitor)).isGpu ? "cpu" : Deno.build.os === "darwin" ? "mps" : "cuda",
  };
  const path = join(folder, `${crypto.randomUUID()}.json`);
  await Deno.writeTextFile(path, JSON.stringify(job));
  return {
    command: [await peerPython(["torch", "numpy"], monitor), peerScript("torch_gru.py"), path],
    tokens: batches.map((batch) => sum(batch.map((i) => train[i]!.tokens.length))),
  };
}
