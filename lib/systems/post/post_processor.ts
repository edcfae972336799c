import type { Settings } from "../../base/settings.ts";
import type { Convention } from "../../data/convention.ts";
import type { Job, Part } from "../../data/job.ts";
import type { Normaliser } from "../normaliser.ts";

/** What a post-processor has learned. */
export interface TrainedPostProcessor<State = unknown> {
  /** A normaliser that revises the edits of `base`. */
  wrap(base: Normaliser): Normaliser;
  /** All that its kind's `restore` needs: plain objects, arrays, Maps and typed arrays. */
  state(): Promise<State>;
  /** Frees any tensors. */
  dispose(): void;
}

/**
 * A post-processor that is trained, and saved with its model. Its settings reach `--set` as `NAME.KEY`.
 */
export interface PostProcessor<S extends Settings = Settings, State = unknown> extends Part<S> {
  /** Whether a backend is started before `train` and `restore`. By default, it is. */
  needsBackend?(settings: S): boolean;
  /** Learns from the training documents. */
  train(job: Job<S>): Promise<TrainedPostProcessor<State>>;
  /** Makes one again from its saved state. */
  restore(state: State, convention: Convention): Promise<TrainedPostProcessor<State>>;
}

export function postNeedsBackend(kind: PostProcessor, settings: Settings): boolean {
  return kind.needsBackend?.(settings) ?? true;
}
