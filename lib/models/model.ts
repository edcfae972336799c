/** Opening a saved model, and finding the code that it depends on. */
import { readArchive } from "../base/archive.ts";
import { InputError, quote } from "../base/errors.ts";
import type { Monitor } from "../base/monitor.ts";
import { underPrefix, withNeutral } from "../base/settings.ts";
import type { Part } from "../data/job.ts";
import { concatenation, membersOf } from "../embeddings/concat.ts";
import type { EmbeddingKind } from "../embeddings/embedding.ts";
import { EMBEDDINGS } from "../embeddings/registry.ts";
import { askedBackend, useBackend } from "../engine/backend.ts";
import { postNeedsBackend, type PostProcessor } from "../systems/post/post_processor.ts";
import type { System } from "../systems/system.ts";
import { MODEL_KIND } from "./light_model.ts";
import { Model, type ModelInfo, type StoredModel } from "./trained.ts";
import { POST_PROCESSORS, SYSTEMS } from "./registry.ts";

export { Model, type ModelInfo };

/** A system, an embedding or a post-processor of the reader's own. */
export type OwnPart = System | EmbeddingKind | PostProcessor;

/** What {@link loadModel} takes. */
export interface LoadOptions {
  /** For a model that needs one. By default, the best that works. */
  backend?: string;
  /** The parts of your own that the model was trained with. A file holds their names and weights, but no code. */
  parts?: readonly OwnPart[];
  /** Is told of any set-up. */
  monitor?: Monitor;
}

/** Finds a part by its name: among the reader's if it was theirs, and otherwise among ours. */
function partFinder(
  path: string,
  { versions, own = {} }: ModelInfo,
  { parts = [], monitor }: LoadOptions,
): <P extends Part>(role: string, name: string, ours: readonly P[]) => Promise<P> {
  const given = parts.flatMap((part): Part[] =>
    "build" in part ? membersOf({ kind: part }).map(({ kind }) => kind) : [part]
  );
  return async <P extends Part>(role: string, name: string, ours: readonly P[]): Promise<P> => {
    const candidates = Object.hasOwn(own, name)
      ? given.filter((part) => !ours.includes(part as P))
      : [...ours, ...given];
    const part = candidates.find((each) => each.name === name) as P | undefined;
    if (!part) {
      throw new InputError(
        path,
        `this model needs the ${role} ${
          quote(name)
        }, which is not lexnorm's. Define it as it was in training, ` +
          "and open the model with loadModel(path, { parts: [...] })",
      );
    }
    if (versions[name]! > part.version) {
      throw new InputError(
        path,
        `this model needs version ${
          versions[name]
        } of the ${role} ${name}, and here is version ${part.version}; ` +
          (ours.includes(part) ? "update lexnorm" : "give the newer one"),
      );
    }
    if (Object.hasOwn(own, name) && own[name] !== await (await import("./own/digest.ts")).digestOf(part)) {
      await (monitor?.notice ?? console.warn)(
        `warning: the ${role} ${name} has been edited since ${path} was trained, so its answers may differ.`,
      );
    }
    return part;
  };
}

/**
 * Opens a saved model. It may have been trained on any backend.
 *
 * ```ts
 * await (await trainModel("sample", { system: "lookup" })).save("lookup.model");
 * using model = await loadModel("lookup.model");
 * console.assert((await model.predict([{ tokens: ["ee"] }]))[0]?.labels[0] === "employee");
 * ```
 */
export async function loadModel(path: string, options: LoadOptions = {}): Promise<Model> {
  askedBackend(options.backend);
  const { convention, state, flagger, post = [], ...rest } = await readArchive<StoredModel>(path, MODEL_KIND);
  const { config, versions, flagger: flaggerName = "flagger" } = rest.info;
  const find = partFinder(path, rest.info, options);

  const system = await find("system", config.system, SYSTEMS);
  const names = config.embedding?.split("+") ?? [];
  const kinds = await Promise.all(names.map((name) => find("embedding", name, EMBEDDINGS)));
  const embedding = kinds.length > 1 ? concatenation(kinds.map((kind) => ({ kind }))) : kinds[0];
  const flaggerKind = config.flagger && await find("post-processor", flaggerName, POST_PROCESSORS);
  const postKinds = await Promise.all(
    (config.post ?? []).map((name) => find("post-processor", name, POST_PROCESSORS)),
  );

  const needsBackend = flaggerKind || system.needsBackend?.(withNeutral(system.settings, config.settings)) ||
    postKinds.some((kind) => postNeedsBackend(kind, underPrefix(kind.name, config.settings)));
  if (needsBackend) await useBackend(options.backend, options.monitor);
  return new Model({
    ...rest,
    normaliser: await system.restore(state, convention, { version: versions[system.name]!, embedding }),
    flagger: flaggerKind && await flaggerKind.restore(flagger, convention),
    post: await Promise.all(postKinds.map((kind, i) => kind.restore(post[i], convention))),
  });
}
