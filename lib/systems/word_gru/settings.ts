/** The settings of the paper's model, with section 5.1's values at the `paper` preset. */
import {
  choice,
  flag,
  neutralAt,
  real,
  type SettingTable,
  type ValuesOf,
  whole,
} from "../../base/settings.ts";
import type { Task } from "../../data/job.ts";
import { type NetworkSettings, trainingSettings } from "../../nn/training_settings.ts";

/** What every word-level tagger can be told, whatever its encoder. */
export type TaggerSettings = NetworkSettings & {
  readonly self: boolean;
  readonly lettersOnly: boolean;
  readonly tsne: boolean;
};

export const TAGGER_SETTINGS: SettingTable<TaggerSettings> = {
  self: flag("give every token that is already right the one label <SELF>", true),
  lettersOnly: flag("leave tokens with no letter alone", false),
  tsne: flag("put t-SNE points of the commonest tokens' vectors in the run's record", true),
  ...trainingSettings({
    epochs: { quick: 12, cpu: 20, paper: 500 },
    batch: { quick: 8, cpu: 80, paper: 80 },
    rate: { quick: 1, cpu: 1, paper: 0.1 },
    schedule: { quick: "ramp", cpu: "ramp", paper: "constant" },
    clip: { quick: 0.5, cpu: 0, paper: 0 },
    patience: { quick: 0, cpu: 0, paper: 50 },
    checkEvery: { quick: 1, cpu: 1, paper: 10 },
  }),
};

export const GRU_SETTINGS = {
  hidden: whole("units in each direction of a layer", { quick: 32, cpu: 128, paper: 512 }, [1, 4096]),
  layers: whole("recurrent layers", 2, [1, 8]),
  dropout: real("the share of numbers dropped between layers", { quick: 0.1, cpu: 0.5, paper: 0.5 }, [
    0,
    0.95,
  ]),
  cell: neutralAt("gru", choice("the recurrent cell: gru or lstm", "gru", ["gru", "lstm"])),
  directions: neutralAt(2, whole("2 reads a document from both ends; 1 only from the left", 2, [1, 2])),
  ...TAGGER_SETTINGS,
};
export type GruSettings = ValuesOf<typeof GRU_SETTINGS>;

/** What suits a dataset. At 80 documents a step, a small training set gets too few steps to learn its rarer labels. */
export function suitedTo({ dataset: { trainSize, lettersOnly }, preset }: Task): Partial<TaggerSettings> {
  const schedule = trainSize >= 6000 ? {} : trainSize >= 2000 ? { batch: 40 } : { batch: 16, epochs: 30 };
  return { lettersOnly, ...preset === "cpu" && schedule };
}
