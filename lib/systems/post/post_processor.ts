import type { Settings } from "../../base/settings.ts";
import type { Convention } from "../../data/convention.ts";
import type { Job, Part } from "../../data/job.ts";
import type { Normaliser } from "../normaliser.ts";

export interface TrainedPostProcessor<State = unknown> {
  wrap(base: Normaliser): Normaliser;
  /** All that its kind's `restore` needs: plain objects, arrays, Maps and typed arrays. */
  state(): Promise<State>;
  dispose(): void;
}

/**
 * A post-processor that is a network of its own. Its settings reach `--set` as `NAME.KEY`. A backend runs before
 * either call.
 */
export interface PostProcessor<S extends Settings = Settings, State = unknown> extends Part<S> {
  train(job: Job<S>): Promise<TrainedPostProcessor<State>>;
  restore(state: State, convention: Convention): Promise<TrainedPostProcessor<State>>;
}
