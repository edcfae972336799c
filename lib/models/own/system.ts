/** A system, and a post-processor, from plain functions. */
import { LexnormError } from "../../base/errors.ts";
import { tick } from "../../base/monitor.ts";
import type { Settings } from "../../base/settings.ts";
import type { Convention } from "../../data/convention.ts";
import type { Document, LabelledDocument } from "../../data/document.ts";
import type { Job } from "../../data/job.ts";
import { type Edit, editsOf } from "../../systems/edit.ts";
import { TrainedNormaliser } from "../../systems/normaliser.ts";
import type { PostProcessor, TrainedPostProcessor } from "../../systems/post/post_processor.ts";
import type { System } from "../../systems/system.ts";
import { checkStorable, type Definition, identityOf, settingsLike } from "./definition.ts";

/** What a system and a post-processor of one's own both have. */
export interface LearnerDefinition<S extends Settings, State> extends Definition {
  /** Its settings, with their defaults. */
  settings?: S;
  /**
   * Learns from the training documents, if there is anything to learn. What it returns is saved with the model, so it
   * must be plain data: numbers, texts, arrays, plain objects, Maps, Sets and typed arrays.
   */
  train?(documents: readonly LabelledDocument[], job: Job<S>): State | Promise<State>;
}

/** What {@link defineSystem} takes. */
export interface SystemDefinition<S extends Settings, State> extends LearnerDefinition<S, State> {
  /** A label for each token: itself if it is right, and `""` to delete it. A bare text has confidence 1. */
  label(
    tokens: readonly string[],
    learned: State,
    settings: S,
  ): (string | { label: string; confidence: number })[];
}

/** What {@link definePostProcessor} takes. */
export interface PostProcessorDefinition<S extends Settings, State> extends LearnerDefinition<S, State> {
  /** The edits that stand, of those proposed for one document. It may drop, change and add them. */
  revise(edits: readonly Edit[], tokens: readonly string[], learned: State, settings: S): Edit[];
}

interface Stored<S, State> {
  learned: State;
  settings: S;
}

class OwnNormaliser<State> extends TrainedNormaliser<State> {
  constructor(
    readonly propose: (documents: readonly Document[]) => Promise<Edit[][]>,
    readonly state: () => Promise<State>,
    convention: Convention,
  ) {
    super(convention);
  }
}

async function learn<S extends Settings, State>(
  definition: LearnerDefinition<S, State>,
  job: Job<S>,
): Promise<Stored<S, State>> {
  const learned = await definition.train?.(job.documents, job) as State;
  await tick(job.monitor, { task: `Training ${definition.name}`, done: 1, total: 1, unit: "steps" });
  return { learned, settings: job.settings };
}

/**
 * A system of your own, for `trainModel` and `runExperiment`. Give it to `loadModel` too, among its `parts`.
 *
 * ```ts
 * const squeeze = defineSystem({
 *   name: "squeeze",
 *   label: (tokens) => tokens.map((token) => token.replace(/([a-z])\1{2,}/g, "$1")),
 * });
 * const model = await trainModel("sample", { system: squeeze });
 * console.assert((await model.predict([{ tokens: ["sooo"] }]))[0]?.labels[0] === "so");
 * ```
 */
export function defineSystem<S extends Settings, State = undefined>(
  definition: SystemDefinition<S, State>,
): System {
  const identity = identityOf(definition), source = identity.name;
  const restore = (stored: Stored<S, State>, convention: Convention): OwnNormaliser<Stored<S, State>> => {
    const edit = ({ tokens }: Document): Edit[] => {
      const given = definition.label(tokens, stored.learned, stored.settings);
      const verdicts = Array.from(
        Array.isArray(given) ? given : [],
        (each) => ({ source, ...typeof each === "string" ? { label: each, confidence: 1 } : each }),
      );
      const areValid = verdicts.every(({ label, confidence }) =>
        typeof label === "string" && isShare(confidence)
      );
      if (areValid && verdicts.length === tokens.length) return editsOf(tokens, verdicts, convention.case);
      throw new LexnormError(
        `The system ${source} must give a list of one label for each token, and any confidence from 0 to 1. ` +
          `For ${tokens.length} tokens it gave ${Deno.inspect(given, { iterableLimit: 8, compact: true })}.`,
      );
    };
    const propose = (documents: readonly Document[]): Promise<Edit[][]> =>
      Promise.try(() => documents.map(edit));
    return new OwnNormaliser(
      propose,
      () => Promise.try(checkStorable<Stored<S, State>>, source, stored),
      convention,
    );
  };
  const system: System<S, Stored<S, State>> = {
    ...identity,
    settings: settingsLike(definition.settings),
    train: async (job) => ({ normaliser: restore(await learn(definition, job), job.convention) }),
    restore: (stored, convention) => Promise.resolve(restore(stored, convention)),
  };
  return system;
}

const isShare = (value: number): boolean => value >= 0 && value <= 1;

/** The edits in order, if they are whole, inside the document and apart from one another. */
function checkEdits(name: string, edits: readonly Edit[], length: number): Edit[] {
  const isWhole = (edit?: Edit): boolean => typeof edit?.replacement === "string" && isShare(edit.confidence);
  const sorted = Array.isArray(edits) && edits.every(isWhole) && edits.toSorted((a, b) => a.start - b.start);
  const fits = ({ start, end }: Edit, i: number, all: Edit[]): boolean =>
    start >= (all[i - 1]?.end ?? 0) && start < end && end <= length;
  if (sorted && sorted.every(fits)) return sorted.map((edit) => ({ ...edit, source: edit.source ?? name }));
  throw new LexnormError(
    `The post-processor ${name} must give a list of edits that don't overlap, each with a start and an end among ` +
      "the tokens, a replacement, and a confidence from 0 to 1.",
  );
}

/**
 * A post-processor of your own. With `post: [it]`, a model or a run has it revise all of its system's edits. Its
 * settings are `NAME.KEY`. Give it to `loadModel` too, among its `parts`.
 *
 * ```ts
 * const sure = definePostProcessor({
 *   name: "sure",
 *   revise: (edits) => edits.filter(({ confidence }) => confidence > 0.9),
 * });
 * const model = await trainModel("sample", { system: "lookup", post: [sure] });
 * ```
 */
export function definePostProcessor<S extends Settings, State = undefined>(
  definition: PostProcessorDefinition<S, State>,
): PostProcessor {
  const identity = identityOf(definition), { name } = identity;
  const restore = (stored: Stored<S, State>): TrainedPostProcessor<Stored<S, State>> => {
    const state = (): Promise<Stored<S, State>> => Promise.try(checkStorable<Stored<S, State>>, name, stored);
    const revise = (edits: Edit[], { tokens }: Document): Edit[] =>
      checkEdits(name, definition.revise(edits, tokens, stored.learned, stored.settings), tokens.length);
    return {
      wrap: (base) =>
        new OwnNormaliser(
          async (documents) =>
            (await base.propose(documents)).map((edits, d) => revise(edits, documents[d]!)),
          state,
          base.convention,
        ),
      state,
      dispose() {},
    };
  };
  const processor: PostProcessor<S, Stored<S, State>> = {
    ...identity,
    settings: settingsLike(definition.settings),
    needsBackend: () => false,
    train: async (job) => restore(await learn(definition, job)),
    restore: (stored) => Promise.resolve(restore(stored)),
  };
  return processor;
}
