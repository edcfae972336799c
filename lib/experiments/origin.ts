/** Says where figures come from: the preset, the device, and how many of the runs are the reader's. */
import { listed } from "../base/collections.ts";
import type { FoundCell } from "./find_table.ts";
import type { FoundRun } from "./store.ts";

export function ownCount(runs: readonly Pick<FoundRun, "own">[]): number {
  return runs.filter(({ own }) => own).length;
}

/** "your run", "1 of 3 runs yours", or nothing if none is. */
export function ownShare(own: number, total: number): string {
  return own === 0 ? "" : total === 1 ? "your run" : `${own} of ${total} runs yours`;
}

/** {@link ownShare} of these runs. One that several cells share counts once. */
export function ownNote(runs: readonly Pick<FoundRun, "id" | "own">[]): string {
  const distinct = [...new Map(runs.map((run) => [run.id, run])).values()];
  return ownShare(ownCount(distinct), distinct.length);
}

export function devicesOf(runs: readonly FoundRun[]): string {
  return listed(runs.map(({ device }) => device));
}

/** A GPU by its name, and any processor as "CPU", for where room is short. */
export function shortDevicesOf(runs: readonly FoundRun[]): string {
  return listed(runs.map(({ device }) => /^(CPU|software adapter)\b/.exec(device)?.[0] ?? device));
}

/** Each preset among the cells, with its devices. */
export function originOf(cells: readonly FoundCell[]): string {
  const trained = cells.filter(({ baseline }) => !baseline);
  const presets = Map.groupBy(trained.length > 0 ? trained : cells, ({ preset }) => preset);
  return [...presets].map(([preset, own]) => {
    const devices = devicesOf(own.flatMap(({ runs }) => runs));
    return `${preset} preset${devices && `, on ${devices}`}`;
  }).join("; ");
}

/** A sentence with the sizes of any short pre-training behind the cells, or nothing. */
export function pretrainingNote(cells: readonly FoundCell[]): string {
  const sizes = [...new Set(cells.flatMap(({ shortPretraining }) => shortPretraining ?? []))];
  return sizes.length === 0 ? "" : `Short pre-training at the paper preset: ${sizes.join("; ")}.`;
}
