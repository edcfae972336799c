import { existsSync } from "node:fs";
import { withLock } from "../base/lock.ts";
import { fingerprint } from "../base/hash.ts";
import type { Monitor } from "../base/monitor.ts";
import { cachePath } from "../base/paths.ts";
import { underPrefix } from "../base/settings.ts";
import { inferConvention, type LetterCase } from "../data/convention.ts";
import { type Dataset, type DatasetChoice, loadDataset } from "../data/dataset.ts";
import type { LabelledDocument } from "../data/document.ts";
import type { Job } from "../data/job.ts";
import { countLabels } from "../data/label_counts.ts";
import { Resources } from "../data/resources.ts";
import { askedBackend, useBackend } from "../engine/backend.ts";
import { cpuName } from "../engine/hardware.ts";
import { buildDictionary } from "../systems/post/dictionary.ts";
import type { TrainedPostProcessor } from "../systems/post/post_processor.ts";
import { inferTokenStyle } from "../text/token_style.ts";
import { Model, type ModelParts } from "./trained.ts";
import { type Recipe, type RecipeOptions, resolveRecipe } from "./recipe.ts";

/** What `trainModel` trains, and how. */
export interface TrainOptions extends RecipeOptions {
  /** By default, the best that works. */
  backend?: string;
  /** Is told of progress, and may stop the training. */
  monitor?: Monitor;
}

/**
 * Trains a system on a dataset's training documents. After a stop or a crash, the same call goes on from its
 * checkpoint.
 *
 * ```ts
 * const model = await trainModel("sample", { system: "lookup" });
 * console.log(await model.predict([{ tokens: ["ee", "fell"] }]));
 * ```
 */
export async function trainModel(choice: DatasetChoice, options: TrainOptions = {}): Promise<Model> {
  askedBackend(options.backend);
  const dataset = await loadDataset(choice, options);
  return await trainRecipe(await resolveRecipe(dataset, options), dataset, dataset.train, options);
}

/** Trains on `documents`, which are the dataset's training set or a part of it. */
export async function trainRecipe(
  recipe: Recipe,
  dataset: Dataset,
  documents: readonly LabelledDocument[],
  { backend: asked, monitor = {}, watched }: Pick<TrainOptions, "backend" | "monitor"> & Pick<Job, "watched">,
): Promise<Model> {
  const { config, settings, versions, checksums } = recipe, { seed } = config;
  const backend = recipe.needsBackend
    ? await useBackend(asked, monitor, { preset: config.preset })
    : undefined;
  const convention = inferConvention(documents, settings.case as LetterCase), started = performance.now();
  const resources = new Resources(dataset, recipe.files, monitor);
  const checkpoints = cachePath(
    "checkpoints",
    fingerprint([config, versions, checksums, documents.length, backend?.name]),
  );

  const { curve = [], ...trained } = await withLock(`${checkpoints}.lock`, async () => {
    const parts = await trainParts(recipe, {
      documents,
      watched,
      convention,
      settings,
      seed,
      resources,
      monitor,
      checkpoints,
    });
    if (existsSync(checkpoints)) await Deno.remove(checkpoints, { recursive: true });
    return parts;
  }, monitor);
  const seconds = Math.round(performance.now() - started) / 1000;
  return new Model({
    ...trained,
    info: {
      config,
      versions,
      own: underPrefix("own", checksums),
      flagger: recipe.flagger?.name,
      backend: backend?.name ?? null,
      device: backend?.device ?? cpuName(),
      seconds,
      curve,
    },
    tokenStyle: inferTokenStyle(documents),
    vocabulary: [...countLabels(documents, convention.case).keys()],
    dictionary: buildDictionary(documents, convention.case),
  });
}

async function trainParts(
  { system, embedding, flagger, post }: Recipe,
  job: Job,
): Promise<
  & Pick<ModelParts, "normaliser" | "flagger" | "post" | "artefacts">
  & Partial<Pick<ModelParts["info"], "curve">>
> {
  const jobOf = (prefix: string): Job => ({ ...job, settings: underPrefix(prefix, job.settings) });
  const trained = await system.train({
    ...job,
    buildEmbedding: async () => ({
      name: embedding!.name,
      embedding: await embedding!.build(jobOf("embedding")),
    }),
  });
  const revisers: TrainedPostProcessor[] = [];
  try {
    for (const part of post) revisers.push(await part.train(jobOf(part.name)));
    return { ...trained, post: revisers, flagger: await flagger?.train(jobOf("flagger")) };
  } catch (error) {
    for (const each of [trained.normaliser, ...revisers]) each.dispose();
    throw error;
  }
}
