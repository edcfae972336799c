/** What the pre-training of ELMo and of BERT have in common: the budget, the held-out text and the optimiser. */
import { chunks, sum } from "../base/collections.ts";
import { type Preset, real, type SettingTable, whole } from "../base/settings.ts";
import { groupsUpTo } from "../nn/classify.ts";
import type { TrainingSettings } from "../nn/training_settings.ts";
import type { Words } from "./embedding.ts";
import { PRETRAINING_SEED } from "./pretraining.ts";

const HELD_OUT = { share: 0.05, tokens: 20_000 };

export type Budget = {
  readonly epochs: number;
  readonly tokens: number;
  readonly batchTokens: number;
  readonly rate: number;
  readonly seed: number;
};

export function budgetSettings(
  defaults: Record<Exclude<keyof Budget, "seed">, Record<Preset, number>>,
): SettingTable<Budget> {
  return {
    epochs: whole("the most passes over the corpus", defaults.epochs, [1, 10_000]),
    tokens: whole("the most tokens read, in all passes; 0 for no limit", defaults.tokens, [0, 1e12]),
    batchTokens: whole("tokens in a step of pre-training", defaults.batchTokens, [16, 100_000]),
    rate: real("the learning rate of pre-training, at its highest", defaults.rate, [0, 1]),
    seed: PRETRAINING_SEED,
  };
}

/** What a budget makes of a corpus. */
export interface Plan {
  kept: Words[];
  heldOut: Words[];
  /** For `fit`, whose examples are whole batches. */
  settings: TrainingSettings;
  /** For a run's record. */
  corpus: { documents: number; tokens: number; epochs: number };
}

/** Holds out the first few of these shuffled documents, and keeps as many documents and passes as the budget allows. */
export function planPretraining(documents: readonly Words[], budget: Budget): Plan {
  const sizeOf = (some: readonly Words[]): number => sum(some.map(({ length }) => length));
  const first = (some: readonly Words[], tokens: number): Words[] =>
    groupsUpTo(some, tokens, ({ length }) => length)[0] ?? [];
  const parts = documents.flatMap((document) => chunks(document, budget.batchTokens));
  const heldOut = first(parts, Math.min(HELD_OUT.tokens, HELD_OUT.share * sizeOf(parts)));
  const limit = budget.tokens || Infinity;
  // A corpus of one document has none to spare.
  const kept = parts.length > 1 ? first(parts.slice(heldOut.length), limit) : parts, tokens = sizeOf(kept);
  const epochs = Math.max(1, Math.min(budget.epochs, Math.floor(limit / tokens)));
  return {
    kept,
    heldOut,
    corpus: { documents: kept.length, tokens, epochs },
    settings: {
      epochs,
      rate: budget.rate,
      batch: 1,
      optimiser: "adam",
      momentum: 0.9,
      schedule: "ramp",
      clip: 1,
      patience: 0,
      checkEvery: 1,
    },
  };
}
