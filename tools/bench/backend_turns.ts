/**
 * One side of lib/bench/backends.ts, since a process runs one backend. For each line that it reads, it trains a
 * little further, or once trained predicts, and answers with its speed.
 */
import { stdin } from "node:process";
import { createInterface } from "node:readline";
import { range, sum } from "../../lib/base/collections.ts";
import type { Progress } from "../../lib/base/monitor.ts";
import { type Turn, TURNS } from "../../lib/bench/backends.ts";
import { loadDataset } from "../../lib/data/dataset.ts";
import type { Document } from "../../lib/data/document.ts";
import { resolveRecipe } from "../../lib/models/recipe.ts";
import { trainModel } from "../../lib/models/train.ts";
import { batchesOf } from "../../lib/nn/fit.ts";

const [backend] = Deno.args, epochs = Number(Deno.args[1]), request = { preset: "cpu", settings: { epochs } };
const dataset = await loadDataset("twitter"),
  { settings, seed } = (await resolveRecipe(dataset, request)).config;
const batches = range(epochs).flatMap((epoch) =>
  batchesOf(dataset.train, Number(settings.batch), seed, epoch)
);
const questions = createInterface({ input: stdin })[Symbol.asyncIterator]();
let started = 0, step = 0;

async function awaitTurn(): Promise<void> {
  if ((await questions.next()).done) Deno.exit();
  started = performance.now();
}

async function answer(work: Turn["work"], documents: readonly Document[]): Promise<void> {
  const speed = 1000 * sum(documents.map(({ tokens }) => tokens.length)) / (performance.now() - started);
  console.log(JSON.stringify({ work, speed } satisfies Turn));
  await awaitTurn();
}

async function progress({ done, total, unit }: Progress): Promise<void> {
  if (unit !== "steps" || done - step < Math.floor(total / TURNS)) return;
  await answer("train", batches.slice(step, step = done).flat());
}

await awaitTurn();
const model = await trainModel(dataset, { ...request, backend, monitor: { progress } });
const documents = dataset.test.slice(0, 1000);
while (true) {
  await model.predict(documents);
  await answer("predict", documents);
}
