/** A process that runs experiments for a grid: requests come on standard input, and reports go to standard output. */
import { stdin } from "node:process";
import { createInterface } from "node:readline";
import { messageOf, Stopped } from "../base/errors.ts";
import type { Monitor, Progress } from "../base/monitor.ts";
import { underPrefix } from "../base/settings.ts";
import { summariseDataset } from "../data/dataset.ts";
import { pretrainVectors } from "../embeddings/word_vectors.ts";
import { resolveRecipe } from "../models/recipe.ts";
import { runExperiment, type RunOptions } from "./run.ts";
import type { RunRequest } from "./store.ts";

export interface Order extends Omit<RunOptions, "monitor"> {
  request: RunRequest;
  /** Only put the run's Word2Vec or FastText vectors into the cache, which needs no GPU. */
  vectorsOnly?: boolean;
}

/** How an order ended. `died` is a worker that ended without saying. */
export interface Outcome {
  outcome: "done" | "stopped" | "failed" | "died";
  message?: string;
}

export type Report = { progress: Progress } | { notice: string } | Outcome;

/** Starts each of our lines, since a library may print too. */
export const REPORT_MARK = "lexnorm-report ";

async function cacheVectors(request: RunRequest, monitor: Monitor): Promise<void> {
  const { config } = await resolveRecipe(await summariseDataset(request.dataset), request);
  const settings = underPrefix("embedding", config.settings), { preset } = config;
  await pretrainVectors(config.embedding!, request.dataset, { preset, settings, monitor });
}

/** Carries out an order in this process. */
export async function carryOut(
  { request, vectorsOnly, ...options }: Order,
  signal: AbortSignal | undefined,
  report: (report: Report) => void | Promise<void>,
): Promise<Outcome> {
  const monitor: Monitor = {
    signal,
    progress: (progress) => report({ progress: { ...progress, curve: undefined } }),
    notice: (notice) => report({ notice }),
  };
  try {
    await (vectorsOnly ? cacheVectors(request, monitor) : runExperiment(request, { ...options, monitor }));
    return { outcome: "done" };
  } catch (error) {
    return { outcome: error instanceof Stopped ? "stopped" : "failed", message: messageOf(error) };
  }
}

/** Serves until its input closes. That stops any training at a checkpoint, so a dead parent leaves no orphan. */
export async function serveGrid(signal: AbortSignal): Promise<void> {
  const closed = new AbortController(), lines = createInterface({ input: stdin });
  lines.once("close", () => closed.abort());
  const report = (message: Report): void => console.log(REPORT_MARK + JSON.stringify(message));
  for await (const line of lines) {
    report(await carryOut(JSON.parse(line), AbortSignal.any([signal, closed.signal]), report));
  }
}
