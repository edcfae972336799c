/** Running one experiment. */
import { existsSync } from "node:fs";
import { cpuUsage } from "node:process";
import { LexnormError } from "../base/errors.ts";
import { withLock } from "../base/lock.ts";
import type { Monitor } from "../base/monitor.ts";
import { cachePath, projectPath } from "../base/paths.ts";
import { developmentSplit, loadDataset, summariseDataset } from "../data/dataset.ts";
import type { Document, LabelledDocument } from "../data/document.ts";
import { runTool } from "../engine/install.ts";
import { bootstrapIntervals } from "../evaluation/bootstrap.ts";
import { countErrors } from "../evaluation/error_counts.ts";
import { score } from "../evaluation/metrics.ts";
import type { Model } from "../models/model.ts";
import { type Recipe, resolveRecipe } from "../models/recipe.ts";
import { trainRecipe } from "../models/train.ts";
import type { Edit } from "../systems/edit.ts";
import { Normaliser } from "../systems/normaliser.ts";
import { differences, RECORD, type RunRecord, STAGES } from "./record.ts";
import { findRecipe, type FoundRun, runConfig, runId, type RunRequest, storeRun } from "./store.ts";

/** How a run is made and stored. */
export interface RunOptions {
  /** Train even if the run is stored. */
  force?: boolean;
  /** Put the record in `results/runs` rather than among the reader's own. */
  publish?: boolean;
  /** Is told of progress, and may stop the run. */
  monitor?: Monitor;
}

/**
 * Trains and scores a run, and stores its record; unless it is stored already, when that record is returned.
 *
 * ```ts
 * const run = await runExperiment({ dataset: "sample", system: "lookup" });
 * console.log(run.scores.model.paper.f1, run.intervals.model.paper);
 * ```
 */
export async function runExperiment(request: RunRequest, options: RunOptions = {}): Promise<FoundRun> {
  const recipe = await resolveRecipe(await summariseDataset(request.dataset), request);
  // Whoever waits here for another process finds that one's record, and does not train again.
  return await withLock(cachePath("checkpoints", `${runId(recipe, request.dev, null)}.lock`), async () => {
    const stored = options.force ? undefined : await findRecipe(recipe, request);
    if (stored && !(stored.own && options.publish)) return stored;
    return await storeRun(stored ?? await execute(recipe, request, options.monitor), options.publish);
  }, options.monitor);
}

async function execute(recipe: Recipe, request: RunRequest, monitor: Monitor = {}): Promise<RunRecord> {
  const dataset = await loadDataset(request.dataset, { monitor }), commit = await currentCommit();
  const { train, test } = request.dev ? developmentSplit(dataset) : dataset;
  if (test.length === 0) {
    throw new LexnormError(`${dataset.name} has no test set: give --test FILE, or use --dev.`);
  }
  const before = cpuUsage();
  using model = await trainRecipe(recipe, dataset, train, {
    backend: request.backend,
    monitor,
    watched: request.dev ? undefined : test,
  });
  const { user, system } = cpuUsage(before), { backend, device, seconds, curve } = model.info;
  const { alone, ...evaluated } = await evaluate(model, test);
  const errors = countErrors(test, alone, { train, case: model.convention.case });
  return {
    format: RECORD.format,
    id: runId(recipe, request.dev, backend),
    config: runConfig(recipe, request.dev),
    versions: recipe.versions,
    checksums: recipe.checksums,
    seconds,
    cpuSeconds: Math.round((user + system) / 1e5) / 10,
    backend,
    device,
    commit,
    curve: curve.map((point) => ({ ...point, loss: Number(point.loss.toPrecision(6)) })),
    ...evaluated,
    artefacts: { ...await model.artefacts(test), errors },
  };
}

/** Gives the same edits again, so that the system predicts once for all the stages. */
class Replay extends Normaliser {
  constructor(model: Model, private readonly edits: Edit[][]) {
    super(model.convention);
  }

  propose(): Promise<Edit[][]> {
    return Promise.resolve(this.edits);
  }
}

async function evaluate(
  model: Model,
  gold: readonly LabelledDocument[],
): Promise<Pick<RunRecord, "scores" | "intervals" | "predictions"> & { alone: LabelledDocument[] }> {
  const unlabelled: Document[] = gold.map(({ tokens }) => ({ tokens }));
  const replay = new Replay(model, await model.propose(unlabelled)), alone = await replay.predict(unlabelled);
  const result = { scores: {}, intervals: {}, predictions: {} } as RunRecord;
  for (const stage of STAGES.filter((stage) => model.info.config.flagger || !stage.includes("flagger"))) {
    const predicted = stage === "model"
      ? alone
      : await model.withPost(stage.split(","), replay).predict(unlabelled);
    result.scores[stage] = score(gold, predicted, model.convention);
    result.intervals[stage] = bootstrapIntervals(gold, predicted, model.convention);
    result.predictions[stage] = differences(stage === "model" ? unlabelled : alone, predicted);
  }
  return { ...result, alone };
}

/** A bundle has no git, so it names its commit in a file. */
async function currentCommit(): Promise<string | null> {
  if (existsSync(projectPath("COMMIT"))) return (await Deno.readTextFile(projectPath("COMMIT"))).trim();
  if (!existsSync(projectPath(".git"))) return null;
  return await runTool("git", ["-C", projectPath(), "rev-parse", "--short=10", "HEAD"]).catch(() => null);
}
