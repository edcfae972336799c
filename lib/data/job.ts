/** What every trainable part (system, embedding, post-processor) declares, and what it is given to train. */
import type { Monitor } from "../base/monitor.ts";
import type { Preset, Settings, SettingTable } from "../base/settings.ts";
import type { ResourceKind } from "./catalogue.ts";
import type { Convention } from "./convention.ts";
import type { DatasetSummary } from "./dataset.ts";
import type { LabelledDocument } from "./document.ts";
import type { Resources } from "./resources.ts";

/** What a part may fit its default settings to. */
export interface Task {
  preset: Preset;
  dataset: DatasetSummary;
  embedding?: string;
}

export interface Part<S extends Settings = Settings> {
  readonly name: string;
  /** Goes into the id of every run that uses the part. Raise it whenever the part's numbers change. */
  readonly version: number;
  readonly settings: SettingTable<S>;
  /** Departures from the preset's defaults, settled on development data. The user's settings win over them. */
  tuned?(task: Task): Partial<S>;
  /** The unlabelled material that it reads, whose checksums go into a run's id. */
  uses?(settings: S): ResourceKind[];
}

export interface Job<S extends Settings = Settings> {
  /** The training documents, as they were read: apply `convention` to them. */
  readonly documents: readonly LabelledDocument[];
  /** Test documents to score beside each development score. Nothing may be learned or chosen from them. */
  readonly watched?: readonly LabelledDocument[];
  readonly convention: Convention;
  readonly settings: S;
  readonly seed: number;
  readonly resources: Resources;
  readonly monitor: Monitor;
  /** A folder for this training's checkpoints, the same when it is started again. It is removed on success. */
  readonly checkpoints?: string;
}
