/** Checks the records that another machine made, and publishes them. */
import { existsSync } from "node:fs";
import { InputError, LexnormError } from "../../base/errors.ts";
import { fingerprint } from "../../base/hash.ts";
import { type Monitor, tick } from "../../base/monitor.ts";
import { resultsPath } from "../../base/paths.ts";
import type { LetterCase } from "../../data/convention.ts";
import { developmentSplit, isDatasetAtHand, loadDataset, summariseDataset } from "../../data/dataset.ts";
import { isSoftware } from "../../engine/webgpu/mod.ts";
import { bootstrapIntervals } from "../../evaluation/bootstrap.ts";
import { score } from "../../evaluation/metrics.ts";
import { resolveRecipe } from "../../models/recipe.ts";
import { predictionsOf, type RunRecord, STAGES } from "../record.ts";
import { runId, storeRun } from "../store.ts";
import { readRecords } from "./archive.ts";

export interface Publication {
  published: RunRecord[];
  /** How many had been published before. Those are left as they were. */
  known: number;
  /** The datasets that are not at hand, so that their records' scores were taken on trust. */
  unscored: string[];
}

const differ = (a: unknown, b: unknown): boolean => fingerprint([a]) !== fingerprint([b]);

async function checkIdentity({ id, config, versions, checksums, backend, device }: RunRecord): Promise<void> {
  const today = await resolveRecipe(await summariseDataset(config.dataset), { ...config, post: undefined });
  if (runId({ ...today, config, versions, checksums }, config.split === "dev", backend) !== id) {
    throw new LexnormError("its id is not that of its configuration");
  }
  if (differ(versions, today.versions)) {
    throw new LexnormError("it was made by other versions of its parts than these");
  }
  if (differ(checksums, today.checksums)) {
    throw new LexnormError("it was made from other data than the catalogue's");
  }
  if (
    isSoftware({ description: device, isFallbackAdapter: false }) && !device.startsWith("software adapter")
  ) {
    throw new LexnormError("its device is a software adapter, but is named as a GPU is");
  }
}

async function checkScores(record: RunRecord): Promise<void> {
  const { config, scores, intervals } = record, dataset = await loadDataset(config.dataset);
  const { test } = config.split === "dev" ? developmentSplit(dataset) : dataset;
  const options = { case: config.settings.case as LetterCase };
  for (const stage of STAGES.filter((stage) => config.flagger || !stage.includes("flagger"))) {
    const predicted = predictionsOf(record, test, stage);
    if (differ(scores[stage], score(test, predicted, options))) {
      throw new LexnormError(`its scores for "${stage}" are not those of its predictions`);
    }
    if (differ(intervals[stage], bootstrapIntervals(test, predicted, options))) {
      throw new LexnormError(`its intervals for "${stage}" are not those of its predictions`);
    }
  }
}

/** Puts the archives' records into `results/runs`, once every one of them has passed. It downloads nothing. */
export async function publishArchives(paths: readonly string[], monitor: Monitor = {}): Promise<Publication> {
  const fresh = new Map<string, RunRecord>(), known = new Set<string>(), unscored = new Set<string>();
  for (const path of paths) {
    const records = await readRecords(path);
    for (const [i, record] of records.entries()) {
      const { id, config: { dataset } } = record;
      try {
        await checkIdentity(record);
        if (isDatasetAtHand(dataset)) await checkScores(record);
        else unscored.add(dataset);
      } catch (error) {
        if (!(error instanceof LexnormError)) throw error;
        throw new InputError(
          path,
          `${error.message.replace(/\.$/, "")}. Nothing was published.`,
          `${id}.json`,
        );
      }
      if (existsSync(resultsPath("runs", `${id}.json`))) known.add(id);
      else fresh.getOrInsert(id, record);
      await tick(monitor, { task: `Checking ${path}`, done: i + 1, total: records.length, unit: "records" });
    }
  }
  for (const record of fresh.values()) await storeRun(record, true);
  return { published: [...fresh.values()], known: known.size, unscored: [...unscored] };
}
