import { writeArchive } from "../base/archive.ts";
import { callChecked, DOCUMENTS, type Parameter } from "../base/arguments.ts";
import { LexnormError, oneOf } from "../base/errors.ts";
import type { CurvePoint } from "../base/monitor.ts";
import { type Convention, fold } from "../data/convention.ts";
import type { Document } from "../data/document.ts";
import type { BackendName } from "../engine/backend.ts";
import { type Dictionary, withDictionary } from "../systems/post/dictionary.ts";
import type { TrainedPostProcessor } from "../systems/post/post_processor.ts";
import type { Edit } from "../systems/edit.ts";
import { Normaliser, type TrainedNormaliser } from "../systems/normaliser.ts";
import type { Trained } from "../systems/system.ts";
import type { TokenStyle } from "../text/tokenise.ts";
import { MODEL_KIND } from "./light_model.ts";
import type { Config } from "./recipe.ts";

const NAMES: Parameter = { name: "names", shape: [{ list: ["string"] }] };
const PATH: Parameter = { name: "path", shape: ["string"] };

const POST_NAMES = ["dictionary", "flagger"] as const;
export type PostName = typeof POST_NAMES[number];

/** How a model came to be. */
export interface ModelInfo {
  /** What was trained. */
  config: Config;
  /** The version of each part that trained it. */
  versions: Record<string, number>;
  /** For each part that was the reader's own, a digest of its code. */
  own?: Record<string, string>;
  /** The name of its flagger, if it has one. */
  flagger?: string;
  /** Null for a system that uses no tensors. */
  backend: BackendName | null;
  /** What it was trained on, in words. */
  device: string;
  /** How long the training took. */
  seconds: number;
  /** Its learning curve; empty for a system without one. */
  curve: CurvePoint[];
}

/** What a `Model` is put together from. */
export interface ModelParts {
  /** How it came to be. */
  info: ModelInfo;
  /** What the system trained. */
  normaliser: TrainedNormaliser;
  /** How its training set was tokenised. */
  tokenStyle: TokenStyle;
  /** The training tokens that have only one label. */
  dictionary: Dictionary;
  /** The distinct training tokens, folded. A model that was saved with none lacks it. */
  vocabulary?: string[];
  /** Its flagger, if one was trained. */
  flagger?: TrainedPostProcessor;
  /** The reader's own post-processors, which always apply, in this order. */
  post?: TrainedPostProcessor[];
  /** Small named JSON values for a run's record. */
  artefacts?: Trained["artefacts"];
}

/** What a model's file holds. */
export interface StoredModel extends Pick<ModelParts, "info" | "tokenStyle" | "dictionary" | "vocabulary"> {
  convention: Convention;
  state: unknown;
  flagger?: unknown;
  post?: unknown[];
}

/** A trained system with its post-processors. By itself it predicts with neither the dictionary nor the flagger. */
export class Model extends Normaliser {
  /** How it came to be. */
  readonly info: ModelInfo;
  /** What the system trained. */
  readonly normaliser: TrainedNormaliser;
  /** How its training set was tokenised. */
  readonly tokenStyle: TokenStyle;
  readonly #parts: ModelParts;
  /** The system, inside any post-processors of the reader's own. */
  readonly #revised: Normaliser;
  #seen?: Set<string>;

  /** Use `trainModel` or `loadModel` to get one. */
  constructor(parts: ModelParts) {
    super(parts.normaliser.convention);
    ({ info: this.info, normaliser: this.normaliser, tokenStyle: this.tokenStyle } = this.#parts = parts);
    this.#revised = (parts.post ?? []).reduce<Normaliser>((base, post) => post.wrap(base), parts.normaliser);
  }

  /** Each document's edits. */
  async propose(documents: readonly Document[]): Promise<Edit[][]> {
    return await callChecked("propose", [DOCUMENTS], [documents], () => this.#revised.propose(documents));
  }

  /** Its flagger, if it was trained with one. `withPost` applies it. */
  get flagger(): TrainedPostProcessor | undefined {
    return this.#parts.flagger;
  }

  /** The tokens that had exactly one label in training. */
  get dictionary(): Dictionary {
    return this.#parts.dictionary;
  }

  /** Whether training saw this token; undefined where an older model can't tell. */
  hasSeen(token: string): boolean | undefined {
    const { vocabulary, dictionary } = this.#parts, folded = fold(token, this.convention.case);
    if (!vocabulary) return dictionary.has(folded) || undefined;
    return (this.#seen ??= new Set(vocabulary)).has(folded);
  }

  /** The model with post-processors. The dictionary comes first; the flagger may veto a change to any other token. */
  withPost(names: readonly string[], base: Normaliser = this.#revised): Normaliser {
    const wanted = callChecked(
      "withPost",
      [NAMES],
      [names],
      () => names.map((name) => oneOf("post-processor", name, POST_NAMES)),
    );
    const { flagger, dictionary } = this.#parts;
    if (wanted.includes("flagger") && !flagger) {
      throw new LexnormError("This model has no flagger; train it with --flagger.");
    }
    const flagged = wanted.includes("flagger") ? flagger!.wrap(base) : base;
    return wanted.includes("dictionary") ? withDictionary(flagged, dictionary) : flagged;
  }

  /** What a run's record would store beside the scores, such as `tsne`. A model that was loaded has none. */
  async artefacts(
    scored: Parameters<NonNullable<Trained["artefacts"]>>[0] = [],
  ): Promise<Record<string, unknown>> {
    return await this.#parts.artefacts?.(scored) ?? {};
  }

  /** Writes one file, whole or not at all, that holds all it needs to predict. */
  async save(path: string): Promise<void> {
    const { info, tokenStyle, dictionary, vocabulary, flagger, post = [] } = this.#parts,
      { convention } = this;
    const state = await this.normaliser.state();
    const stored: StoredModel = {
      info,
      tokenStyle,
      dictionary,
      vocabulary,
      convention,
      state,
      flagger: await flagger?.state(),
      post: await Promise.all(post.map((each) => each.state())),
    };
    await callChecked("save", [PATH], [path], () => writeArchive(path, MODEL_KIND, stored));
  }

  /** Frees its tensors. */
  dispose(): void {
    this.normaliser.dispose();
    for (const each of [this.#parts.flagger, ...this.#parts.post ?? []]) each?.dispose();
  }

  /** Frees its tensors at the end of a `using` block. */
  [Symbol.dispose](): void {
    this.dispose();
  }
}
