/** Finds a live model for each thing that the playground is given. */
import { listed } from "../../base/collections.ts";
import { LexnormError, quote } from "../../base/errors.ts";
import { fingerprint } from "../../base/hash.ts";
import type { Monitor } from "../../base/monitor.ts";
import type { DatasetChoice } from "../../data/dataset.ts";
import type { RunRecord } from "../../experiments/record.ts";
import type { RunRequest } from "../../experiments/store.ts";
import { Model } from "../../models/model.ts";
import { Normaliser } from "../../systems/normaliser.ts";
import { PLAIN_STYLE } from "../../text/tokenise.ts";
import type { Player } from "./reading.ts";
import { isRun, runWithId } from "./subject.ts";
import { requestOf, WantedModel } from "./wanted_model.ts";

/** What can play: a model or any other normaliser; or, to be trained, a run, its id, or a request for one. */
export type Playable = Normaliser | RunRecord | string | RunRequest;

/** A place in the playground. Until the wanted model is trained, another stands in it. */
export interface Seat {
  name: string;
  present: Normaliser;
  wanted?: WantedModel;
}

export function playerOf({ name, present, wanted }: Seat): Player {
  const model = wanted?.model ?? present;
  if (!(model instanceof Model)) {
    return { name, about: "", normaliser: model, tokenStyle: PLAIN_STYLE, hasSeen: () => undefined };
  }
  const { normaliser, tokenStyle, info: { config } } = model;
  const about = `trained on ${config.dataset}, ${config.preset} preset`;
  return { name, about, normaliser, tokenStyle, hasSeen: (token) => model.hasSeen(token) };
}

/** The seats whose wanted models are not trained yet, and the datasets of those. */
export function unfilled(seats: readonly Seat[]): { seats: Seat[]; datasets: string } {
  const waiting = seats.filter(({ wanted }) => wanted && !wanted.model);
  return { seats: waiting, datasets: listed(waiting.map(({ wanted }) => wanted!.recipe.config.dataset)) };
}

async function seatOf(
  name: string,
  given: Playable,
  own: DatasetChoice | undefined,
  monitor: Monitor,
): Promise<Seat> {
  if (given instanceof Normaliser) return { name, present: given };
  const found = typeof given === "string" ? await runWithId(given) : given;
  if (!isRun(found) && !found?.dataset) {
    throw new LexnormError(`${quote(name)} is not a model, a run or a request for one. Is an await missing?`);
  }
  const wanted = await WantedModel.find(isRun(found) ? await requestOf(found, own) : found, monitor);
  if (wanted.model) return { name, present: wanted.model };
  const { system, embedding, settings } = wanted.request;
  const small = await WantedModel.find(
    { dataset: "sample", preset: "quick", system, embedding, settings },
    monitor,
  );
  const present = await small.train(monitor);
  // What was wanted may be that very model.
  return fingerprint(small.recipe.config) === fingerprint(wanted.recipe.config) && !wanted.request.dev
    ? { name, present }
    : { name, present, wanted };
}

/** With no models named, the three that the course is about, on `dataset` or else on Twitter. */
export async function seatsFor(
  models: Readonly<Record<string, Playable>>,
  dataset: DatasetChoice | undefined,
  monitor: Monitor,
): Promise<Seat[]> {
  if (Object.getPrototypeOf(models ?? 0) !== Object.prototype || isRun(models)) {
    throw new LexnormError("Give each model under a name, as in { lookup, ranker }.");
  }
  const usual = Object.entries({ "lookup": "lookup", "Bi-GRU": "word-gru", "ranker": "ranker" })
    .map(([name, system]): [string, Playable] => [name, { dataset: dataset ?? "twitter", system }]);
  const named = Object.entries(models), seats: Seat[] = [];
  for (const [name, given] of named.length > 0 ? named : usual) {
    seats.push(await seatOf(name, given, dataset, monitor));
  }
  return seats;
}
