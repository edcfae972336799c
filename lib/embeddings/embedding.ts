import type { Monitor } from "../base/monitor.ts";
import type { Settings } from "../base/settings.ts";
import type { Job, Part, Task } from "../data/job.ts";
import type { Parameters } from "../nn/parameters.ts";
import type { Rows } from "../nn/rows.ts";

/** A document as a network reads it: the `inputForm` of each token. */
export type Words = readonly string[];

/** Turns documents into one row for each token. */
export interface Embedding<State = unknown> {
  /** How many numbers a row has. */
  readonly width: number;
  /** What the tagger's training changes. Empty when the embedding is frozen. */
  readonly parameters: Parameters;
  /** Slow work that `embed` needs done first for these very arrays, such as running a frozen language model. */
  prepare?(documents: readonly Words[], monitor: Monitor): Promise<void>;
  /** The rows of all the tokens, document after document. Call it inside `tf.tidy`. */
  embed(documents: readonly Words[]): Rows;
  /** All that its kind's `restore` needs to embed any word: plain objects, arrays, Maps and typed arrays. */
  state(): Promise<State>;
  /** Small named JSON values for a run's record, such as the size of the corpus and the coverage. */
  readonly artefacts?: Readonly<Record<string, unknown>>;
  /** Frees its tensors. */
  dispose(): void;
}

/** A way to build an embedding. Its settings reach `--set` as `embedding.KEY`. A backend runs before either call. */
export interface EmbeddingKind<S extends Settings = Settings, State = unknown> extends Part<S> {
  /** Settings of the tagger that suit this embedding, settled on development data. The user's win over them. */
  taggerSettings?(task: Task): Settings;
  /** Makes one for a training. */
  build(job: Job<S>): Promise<Embedding<State>>;
  /** Makes one again from its saved state. */
  restore(state: State): Promise<Embedding<State>>;
}
