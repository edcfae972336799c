/** Choosing a network's number of epochs on held-out documents, and then training it on all of them. */
import type { CurvePoint } from "../base/monitor.ts";
import { holdOut } from "../data/dataset.ts";
import type { LabelledDocument } from "../data/document.ts";
import type { Job } from "../data/job.ts";
import type { NetworkSettings } from "../nn/training_settings.ts";

/** One training of a network, from its first weights. */
export interface Round<J extends Job<NetworkSettings> = Job<NetworkSettings>> {
  job: J;
  /** The documents to learn from, and those to score at each check. */
  kept: readonly LabelledDocument[];
  heldOut: readonly LabelledDocument[];
  /** Goes after the task's name, so that each round has its own progress and checkpoint. */
  purpose: string;
}

/** The epoch that the training loop keeps: that of the best development score, and the later in a tie. */
export function bestEpoch(curve: readonly CurvePoint[]): number {
  const best = Math.max(...curve.map(({ dev = -Infinity }) => dev));
  return curve.findLast(({ dev }) => dev === best)!.epoch;
}

/**
 * With no `patience`, one round on all the documents. With it, one round that stops by a held-out part of them; and
 * with `refit` a second round, on them all, for as many epochs as were best. `search` is then the first one's curve.
 */
export async function trainInRounds<J extends Job<NetworkSettings>, T extends { curve: CurvePoint[] }>(
  job: J,
  train: (round: Round<J>) => Promise<T>,
  discard?: (trained: T) => void,
): Promise<T & { search?: CurvePoint[] }> {
  const { documents, settings } = job, whole = { kept: documents, heldOut: [], purpose: "" };
  if (settings.patience === 0) return await train({ job, ...whole });
  if (!settings.refit) return await train({ job, ...holdOut(documents), purpose: "" });

  const purpose = " to choose its epochs";
  const first = await train({ job: { ...job, watched: undefined }, ...holdOut(documents), purpose });
  discard?.(first);
  const chosen = { ...settings, epochs: bestEpoch(first.curve), patience: 0 };
  return { ...await train({ job: { ...job, settings: chosen }, ...whole }), search: first.curve };
}
