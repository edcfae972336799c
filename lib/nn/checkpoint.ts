import { existsSync } from "node:fs";
import { join } from "node:path";
import { readArchive, writeArchive } from "../base/archive.ts";
import { InputError } from "../base/errors.ts";
import type { CurvePoint, Monitor } from "../base/monitor.ts";
import type { Parameters, Weights } from "./parameters.ts";

const CHECKPOINT = { name: "checkpoint", format: 1 };

/** Where a training stands. Its random state is here too, since every draw derives from the seed and the step. */
export interface Position {
  /** How many steps are done. */
  step: number;
  /** The sum of this epoch's losses so far. */
  lossSum: number;
  curve: CurvePoint[];
  best?: { epoch: number; score: number; weights: Weights[] };
  finished?: boolean;
}

export function weightsOf(parameters: readonly Parameters[]): Promise<Weights[]> {
  return Promise.all(parameters.map((group) => group.weights()));
}

export function loadWeights(parameters: readonly Parameters[], weights: readonly Weights[]): void {
  parameters.forEach((group, i) => group.load(weights[i]!));
}

/** The file from which a training goes on. With no folder, nothing is kept. */
export class Checkpoint {
  readonly #path?: string;
  readonly #interval = 1000 * Number(Deno.env.get("LEXNORM_CHECKPOINT_SECONDS") || 30);
  #savedAt = performance.now();

  /** `state` is the network's parameters and the optimiser's. */
  constructor(folder: string | undefined, task: string, private readonly state: readonly Parameters[]) {
    this.#path = folder && join(folder, `${task.toLowerCase().replace(/\W+/g, "-")}.checkpoint`);
  }

  get exists(): boolean {
    return this.#path !== undefined && existsSync(this.#path);
  }

  get isDue(): boolean {
    return this.#path !== undefined && performance.now() - this.#savedAt >= this.#interval;
  }

  async save(position: Position): Promise<void> {
    if (this.#path) {
      await writeArchive(this.#path, CHECKPOINT, { position, weights: await weightsOf(this.state) });
    }
    this.#savedAt = performance.now();
  }

  /** Puts back the stored state, if there is any. A damaged file is passed over: the result will be the same. */
  async resume(monitor: Monitor): Promise<Position | undefined> {
    if (!this.#path || !this.exists) return undefined;
    try {
      const { position, weights } = await readArchive<{ position: Position; weights: Weights[] }>(
        this.#path,
        CHECKPOINT,
      );
      loadWeights(this.state, weights);
      await monitor.notice?.(`Going on from the checkpoint at step ${position.step}.`);
      return position;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      await monitor.notice?.(`Starting afresh: ${error.message}.`);
    }
  }
}
