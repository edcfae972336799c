import { choice, flag, neutralAt, type Preset, real, type SettingTable, whole } from "../base/settings.ts";
import type { OptimiserSettings } from "./optimiser.ts";

/** The settings of the training loop. */
export type TrainingSettings =
  & {
    readonly [K in keyof OptimiserSettings]: OptimiserSettings[K];
  }
  & {
    readonly epochs: number;
    readonly batch: number;
    readonly rate: number;
    readonly schedule: "ramp" | "constant";
    readonly patience: number;
    readonly checkEvery: number;
  };

/** Those of the loop, and what is done once it has found its best epoch. */
export type NetworkSettings = TrainingSettings & { readonly refit: boolean };

type Defaults = { [K in keyof TrainingSettings]?: TrainingSettings[K] | Record<Preset, TrainingSettings[K]> };

/** The settings of the training loop, with a network's own defaults. */
export function trainingSettings(defaults: Defaults): SettingTable<NetworkSettings> {
  const { epochs = 20, batch = 80, optimiser = "sgd", rate = 1, momentum = 0.9 } = defaults;
  const { schedule = "ramp", clip = 0, patience = 0, checkEvery = 1 } = defaults;
  return {
    epochs: whole("passes over the training set", epochs, [1, 100_000]),
    batch: whole("examples in a step", batch, [1, 100_000]),
    optimiser: choice("sgd (with momentum) or adam", optimiser, ["sgd", "adam"]),
    rate: real("the learning rate at its highest", rate, [0, 1e30]),
    momentum: real("how much of the last step carries over", momentum, [0, 0.999]),
    schedule: choice("constant, or ramp: up over the first tenth, then down to 0", schedule, [
      "ramp",
      "constant",
    ]),
    clip: real("the longest that the gradient may be; 0 for no limit", clip, [0, 1e6]),
    patience: whole(
      "stop this many epochs after the best development score; 0 keeps the last epoch",
      patience,
      [0, 1e5],
    ),
    checkEvery: whole("epochs between development scores, where patience is set", checkEvery, [1, 100_000]),
    refit: neutralAt(
      false,
      flag(
        "where patience is set, train again on all the documents, for as many epochs as were best",
        { quick: false, cpu: false, paper: true },
      ),
    ),
  };
}

/** The learning rate at a step, from 0, of a training that has `steps` in all. */
export function rateAt({ rate, schedule }: TrainingSettings, step: number, steps: number): number {
  const rising = Math.ceil(steps / 10);
  if (schedule === "constant") return rate;
  return rate * (step < rising ? (step + 1) / rising : (steps - step) / (steps - rising + 1));
}
