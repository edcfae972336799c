import type { CurvePoint } from "../base/monitor.ts";
import type { Settings } from "../base/settings.ts";
import type { Convention } from "../data/convention.ts";
import type { LabelledDocument } from "../data/document.ts";
import type { Job, Part } from "../data/job.ts";
import type { Embedding, EmbeddingKind } from "../embeddings/embedding.ts";
import type { TrainedNormaliser } from "./normaliser.ts";

/** All that a system is given to train with. */
export interface SystemJob<S extends Settings = Settings> extends Job<S> {
  /** Builds the chosen embedding, which the caller then owns. Only for a system that takes one. */
  buildEmbedding(): Promise<{ name: string; embedding: Embedding }>;
}

/** What a system's training gives. */
export interface Trained<State = unknown> {
  /** What it learned. */
  normaliser: TrainedNormaliser<State>;
  /** Its learning curve, if it has epochs. */
  curve?: CurvePoint[];
  /** Small named JSON values for a run's record, such as t-SNE points. They may describe the scored documents. */
  artefacts?(scored: readonly LabelledDocument[]): Promise<Record<string, unknown>>;
}

/** What a saved model's system is told beside its own state. */
export interface RestoreContext {
  /** The system's version when the model was saved. One that has been raised since must still answer as it did. */
  version: number;
  /** The kind of embedding that the model was trained with. Only for a system that takes one. */
  embedding?: EmbeddingKind;
}

/** A way to train a normaliser. */
export interface System<S extends Settings = Settings, State = unknown> extends Part<S> {
  /** The embedding that it reads unless told otherwise; absent if it takes none. */
  readonly defaultEmbedding?: string;
  /** Whether it computes with tensors. If so, a backend is started before `train` and `restore`. */
  needsBackend?(settings: S): boolean;
  /** Learns from the job's documents. */
  train(job: SystemJob<S>): Promise<Trained<State>>;
  /** Makes a normaliser again from its saved state. */
  restore(state: State, convention: Convention, context?: RestoreContext): Promise<TrainedNormaliser<State>>;
}
