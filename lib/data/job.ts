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
  /** The size of the training. */
  preset: Preset;
  /** What it learns from. */
  dataset: DatasetSummary;
  /** The embedding's name, for a system that takes one. */
  embedding?: string;
}

/** What systems, embeddings and post-processors have in common. */
export interface Part<S extends Settings = Settings> {
  /** As options, models and records name it. */
  readonly name: string;
  /** Goes into the id of every run that uses the part. Raise it whenever the part's numbers change. */
  readonly version: number;
  /** What `--set` can change in it. */
  readonly settings: SettingTable<S>;
  /** Departures from the preset's defaults, settled on development data. The user's settings win over them. */
  tuned?(task: Task): Partial<S>;
  /** The unlabelled material that it reads, whose checksums go into a run's id. */
  uses?(settings: S): ResourceKind[];
  /** Any other files that its settings name. Their contents go into a run's id too. */
  namedFiles?(settings: S): string[];
}

/** All that a part is given to train with. */
export interface Job<S extends Settings = Settings> {
  /** The training documents, as they were read: apply `convention` to them. */
  readonly documents: readonly LabelledDocument[];
  /** Test documents to score beside each development score. Nothing may be learned or chosen from them. */
  readonly watched?: readonly LabelledDocument[];
  /** How the documents were labelled. */
  readonly convention: Convention;
  /** The part's own settings, each with a value. */
  readonly settings: S;
  /** All randomness derives from it. */
  readonly seed: number;
  /** The unlabelled material. */
  readonly resources: Resources;
  /** Is told of progress, and may stop the training. */
  readonly monitor: Monitor;
  /** A folder for this training's checkpoints, the same when it is started again. It is removed on success. */
  readonly checkpoints?: string;
}
