import { summariseDataset } from "../../lib/data/dataset.ts";
import { runConfig, runId } from "../../lib/experiments/store.ts";
import { resolveRecipe } from "../../lib/models/recipe.ts";
import { storedRun } from "../../lib/mod.ts";
import { scratch } from "../scratch.ts";

/** Two published runs on Twitter, with different scores. */
export const [WORDS, LOOKUP] = await Promise.all(
  ["word-gru", "lookup"].map((system) => storedRun({ dataset: "twitter", system })),
);

/** A record that answers a request on Twitter with another run's predictions and scores, so that nothing is trained. */
export async function standIn(request, { like = WORDS, device = "Test Card 9000" } = {}) {
  const recipe = await resolveRecipe(await summariseDataset(like.config.dataset), request);
  const backend = recipe.needsBackend ? "webgpu" : null, { versions, checksums } = recipe;
  const identity = { id: runId(recipe, false, backend), config: runConfig(recipe), versions, checksums };
  return JSON.parse(JSON.stringify({ ...like, ...identity, backend, device, own: undefined }));
}

/** A scratch folder for the results and the cache. */
export function isolated() {
  const files = scratch();
  files.setEnv("LEXNORM_CACHE", files.path("cache"));
  files.setEnv("LEXNORM_RESULTS", files.path("results"));
  return files;
}
