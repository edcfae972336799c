/** Resolves what the user asked for into all that decides a training's result. It needs no data and no backend. */
import { LexnormError, oneOf, quote, UnusedOption } from "../base/errors.ts";
import { fileSha256, fingerprint } from "../base/hash.ts";
import {
  choice,
  type Preset,
  PRESETS,
  resolveSettings,
  type Settings,
  type SettingTable,
  underPrefix,
  withNeutral,
  withoutNeutral,
  withPrefix,
} from "../base/settings.ts";
import { RESOURCE_KINDS } from "../data/catalogue.ts";
import { LETTER_CASES } from "../data/convention.ts";
import type { DatasetSummary } from "../data/dataset.ts";
import type { Part, Task } from "../data/job.ts";
import { resourceChecksum, type ResourceFiles } from "../data/resources.ts";
import { chooseEmbedding, type EmbeddingOption } from "../embeddings/choice.ts";
import { type ChosenEmbedding, membersOf } from "../embeddings/concat.ts";
import type { EmbeddingKind } from "../embeddings/embedding.ts";
import { EMBEDDINGS } from "../embeddings/registry.ts";
import { postNeedsBackend, type PostProcessor } from "../systems/post/post_processor.ts";
import type { System } from "../systems/system.ts";
import { POST_PROCESSORS, postProcessorNamed, systemNamed, SYSTEMS } from "./registry.ts";

/** What to train. `corpus`, `words` and `lexicon` are the paths of the user's own unlabelled material. */
export interface RecipeOptions extends Omit<ResourceFiles, "vectors"> {
  /** By default, `word-gru`. */
  system?: string | System;
  /** A name, the path of a vector file, a choice such as `randomEmbedding("cauchy")`, or your own. */
  embedding?: EmbeddingOption;
  /** By default, `cpu`. */
  preset?: string;
  /** By default, 1. */
  seed?: number;
  /** Whether to train the flagger too. */
  flagger?: boolean | PostProcessor;
  /** Post-processors of your own, which revise the system's edits in this order. */
  post?: readonly PostProcessor[];
  /** Departures from the preset, as `--set` gives them. */
  settings?: Partial<Settings>;
}

/** A training's configuration, as models and records store it. */
export interface Config {
  /** The dataset's name. */
  dataset: string;
  /** The system's name. */
  system: string;
  /** The embedding's name, for a system that takes one. */
  embedding?: string;
  /** Present if a flagger was trained too. */
  flagger?: true;
  /** The names of the reader's own post-processors. */
  post?: string[];
  /** The size of the training. */
  preset: Preset;
  /** All its randomness derives from this. */
  seed: number;
  /** Every setting but those at their neutral value, which is how the part behaved before it had them. */
  settings: Settings;
}

export interface Recipe {
  config: Config;
  /** Every setting, those at their neutral value too. */
  settings: Settings;
  /** The version of each part. */
  versions: Record<string, number>;
  /** Of the labelled files, of the unlabelled material that is read, and, as `own.NAME`, of the reader's own parts. */
  checksums: Record<string, string>;
  needsBackend: boolean;
  system: System;
  embedding?: EmbeddingKind;
  flagger?: PostProcessor;
  post: readonly PostProcessor[];
  files: ResourceFiles;
}

/** A stored training's settings, with those that it leaves out. A preset's value need not be the neutral one. */
export function settingsOf({ system, settings }: Config): Settings {
  return withNeutral(SYSTEMS.find(({ name }) => name === system)?.settings ?? {}, settings);
}

function embeddingFor(system: System, asked: RecipeOptions["embedding"]): Partial<ChosenEmbedding> {
  if (system.defaultEmbedding) return chooseEmbedding(asked ?? system.defaultEmbedding);
  if (asked === undefined) return {};
  throw new LexnormError(`The system ${system.name} takes no embedding.`);
}

/** For each part that is not ours, a digest of its code. A part's name must be enough to find it again. */
async function ownDigests(parts: readonly Part[]): Promise<Record<string, string>> {
  const ours: readonly Part[] = [...SYSTEMS, ...EMBEDDINGS, ...POST_PROCESSORS],
    digests: Record<string, string> = {};
  for (const part of parts.filter((part) => !ours.includes(part))) {
    if (parts.some((other) => other !== part && other.name === part.name)) {
      throw new LexnormError(`Two parts of this model are named ${quote(part.name)}; rename your own.`);
    }
    digests[part.name] = await (await import("./own/digest.ts")).digestOf(part);
  }
  return digests;
}

function checkSeed(seed: number): number {
  if (Number.isSafeInteger(seed) && seed >= 0) return seed;
  throw new LexnormError(`A seed must be a whole number, 0 or more, not ${seed}.`);
}

export async function resolveRecipe(dataset: DatasetSummary, options: RecipeOptions): Promise<Recipe> {
  const system = typeof options.system === "object"
    ? options.system
    : systemNamed(options.system ?? "word-gru");
  const chosen = embeddingFor(system, options.embedding), embedding = chosen.kind;
  const flagger = options.flagger === true ? postProcessorNamed("flagger") : options.flagger || undefined;
  const preset = oneOf("preset", options.preset ?? "cpu", PRESETS),
    task: Task = { preset, dataset, embedding: embedding?.name };
  const { post = [] } = options;
  // The parts beside the system, each with the prefix of its settings.
  const helpers = [...Object.entries({ embedding, flagger }), ...post.map((part) => [part.name, part])]
    .filter(([, part]) => part) as [string, Part][];
  const members = embedding ? membersOf({ kind: embedding }).map(({ kind }) => kind) : [];
  const parts = [system, ...members, ...flagger ? [flagger] : [], ...post];

  const table: SettingTable = Object.assign(
    {
      ...system.settings,
      case: choice("whether a difference of case is a change", dataset.case, LETTER_CASES),
    },
    ...helpers.map(([prefix, part]) => withPrefix(prefix, part.settings)),
  );
  const suited = Object.entries(embedding?.taggerSettings?.(task) ?? {}).filter(([key]) =>
    key in system.settings
  );
  const settings = resolveSettings(
    table,
    preset,
    Object.assign(
      { ...system.tuned?.(task), ...Object.fromEntries(suited) },
      ...helpers.map(([prefix, part]) => withPrefix(prefix, part.tuned?.(task) ?? {})),
      withPrefix("embedding", chosen.settings ?? {}),
      options.settings,
    ),
  );

  const files = {
    corpus: options.corpus,
    words: options.words,
    lexicon: options.lexicon,
    vectors: chosen.file,
  };
  const uses = [
    system.uses?.(settings),
    ...helpers.map(([prefix, part]) => part.uses?.(underPrefix(prefix, settings))),
  ].flat();
  const checksums = { ...dataset.checksums, ...withPrefix("own", await ownDigests(parts)) };
  for (const kind of RESOURCE_KINDS) {
    const used = uses.includes(kind) || kind === "vectors";
    if (files[kind] && !used) {
      throw new UnusedOption(
        `${[system.name, embedding?.name].filter(Boolean).join(" with ")} has no use for --${kind}.`,
      );
    }
    const checksum = used && await resourceChecksum(dataset, files, kind);
    if (checksum) checksums[kind] = checksum;
  }
  const named = [
    system.namedFiles?.(settings) ?? [],
    ...helpers.map(([prefix, part]) => part.namedFiles?.(underPrefix(prefix, settings)) ?? []),
  ].flat();
  if (named.length > 0) checksums.files = fingerprint(await Promise.all(named.map(fileSha256)));
  return {
    config: {
      dataset: dataset.name,
      system: system.name,
      embedding: embedding?.name,
      flagger: flagger && true,
      ...post.length > 0 && { post: post.map(({ name }) => name) },
      preset,
      seed: checkSeed(options.seed ?? 1),
      settings: withoutNeutral(table, settings),
    },
    settings,
    versions: Object.fromEntries(
      parts.map(({ name, version }) => [name, version]),
    ),
    checksums,
    needsBackend: flagger !== undefined || system.needsBackend?.(settings) === true ||
      post.some((part) => postNeedsBackend(part, underPrefix(part.name, settings))),
    system,
    embedding,
    flagger,
    post,
    files,
  };
}
