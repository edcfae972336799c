/** A record holds no weights. This is the model behind one: from the cache if it was trained before, or on request. */
import { existsSync } from "node:fs";
import { InputError, LexnormError, messageOf } from "../../base/errors.ts";
import { fingerprint } from "../../base/hash.ts";
import type { Monitor } from "../../base/monitor.ts";
import { cachePath } from "../../base/paths.ts";
import { DATASET_NAMES } from "../../data/catalogue.ts";
import { type DatasetChoice, developmentSplit, loadDataset, summariseDataset } from "../../data/dataset.ts";
import type { RunRecord } from "../../experiments/record.ts";
import type { RunRequest } from "../../experiments/store.ts";
import { loadModel, type Model } from "../../models/model.ts";
import { type Recipe, resolveRecipe, settingsOf } from "../../models/recipe.ts";
import { trainModel } from "../../models/train.ts";

async function recipeOf(request: RunRequest): Promise<Recipe> {
  return await resolveRecipe(await summariseDataset(request.dataset), request);
}

/** What trains a run's model again, less its flagger. `own` is the dataset, if that is not in the catalogue. */
export async function requestOf(run: RunRecord, own?: DatasetChoice): Promise<RunRequest> {
  const { system, embedding, preset, seed, split, dataset: name } = run.config;
  const refusal = (reason: string): LexnormError =>
    new LexnormError(
      `The run ${run.id} can't be trained again from its record: give its model instead. ${reason}`,
    );
  const dataset = DATASET_NAMES.find((known) => known === name) ?? own;
  if (!dataset) throw refusal(`Or give its dataset, ${name}, as { dataset }.`);
  const plain = { dataset, system, embedding, preset, seed, dev: split === "dev" };
  try {
    const usual = (await recipeOf(plain)).settings;
    const changed = Object.entries(settingsOf(run.config)).filter(([key, value]) =>
      !key.startsWith("flagger.") && value !== usual[key]
    );
    const request = { ...plain, settings: Object.fromEntries(changed) },
      { checksums } = await recipeOf(request);
    if (Object.entries(checksums).every(([key, sum]) => sum === run.checksums[key])) return request;
  } catch (error) {
    throw error instanceof LexnormError ? refusal(messageOf(error)) : error;
  }
  throw refusal("It read other files than these.");
}

export class WantedModel {
  /** Undefined until it has been trained. */
  model?: Model;

  private constructor(
    readonly request: RunRequest,
    readonly recipe: Recipe,
    private readonly path?: string,
  ) {}

  /** Has its model at once if the cache does. It never trains. */
  static async find(request: RunRequest, monitor: Monitor = {}): Promise<WantedModel> {
    const recipe = await recipeOf(request), { config, versions, checksums } = recipe;
    // A saved model can't be opened without the reader's own parts, so only those of ours are kept.
    const isOurs = [request.system, request.embedding].every((part) => typeof part !== "object");
    const key = fingerprint([config, versions, checksums, request.dev ?? false]);
    const wanted = new WantedModel(request, recipe, isOurs ? cachePath("models", `${key}.model`) : undefined);
    try {
      if (wanted.path && existsSync(wanted.path)) wanted.model = await loadModel(wanted.path, { monitor });
    } catch (error) {
      // A damaged file is as good as none, and training replaces it.
      if (!(error instanceof InputError)) throw error;
    }
    return wanted;
  }

  /** Downloads and trains, unless there is a model already. */
  async train(monitor: Monitor): Promise<Model> {
    if (this.model) return this.model;
    const { dataset: choice, dev, ...options } = this.request,
      dataset = await loadDataset(choice, { monitor });
    this.model = await trainModel({ ...dataset, ...dev && developmentSplit(dataset) }, {
      ...options,
      monitor,
    });
    if (this.path) await this.model.save(this.path);
    return this.model;
  }
}
