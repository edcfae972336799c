/** Resolves what the user asked for into all that decides a training's result. It needs no data and no backend. */
import { existsSync } from "node:fs";
import { LexnormError, oneOf, UnusedOption } from "../base/errors.ts";
import {
  choice,
  type Preset,
  PRESETS,
  resolveSettings,
  type Settings,
  type SettingTable,
  underPrefix,
  withoutNeutral,
  withPrefix,
} from "../base/settings.ts";
import { RESOURCE_KINDS } from "../data/catalogue.ts";
import { LETTER_CASES } from "../data/convention.ts";
import type { DatasetSummary } from "../data/dataset.ts";
import type { Part, Task } from "../data/job.ts";
import { resourceChecksum, type ResourceFiles } from "../data/resources.ts";
import type { EmbeddingKind } from "../embeddings/embedding.ts";
import type { EmbeddingChoice } from "../embeddings/random.ts";
import { embeddingNamed, EMBEDDINGS } from "../embeddings/registry.ts";
import type { PostProcessor } from "../systems/post/post_processor.ts";
import type { System } from "../systems/system.ts";
import { postProcessorNamed, systemNamed } from "./registry.ts";

/** What to train. `corpus`, `words` and `lexicon` are the paths of the user's own unlabelled material. */
export interface RecipeOptions extends Omit<ResourceFiles, "vectors"> {
  /** By default, `word-gru`. */
  system?: string | System;
  /** A name, the path of a vector file, or a choice such as `randomEmbedding("cauchy")`. */
  embedding?: string | EmbeddingChoice | EmbeddingKind;
  /** By default, `cpu`. */
  preset?: string;
  /** By default, 1. */
  seed?: number;
  /** Whether to train the flagger too. */
  flagger?: boolean | PostProcessor;
  /** Departures from the preset, as `--set` gives them. */
  settings?: Partial<Settings>;
}

/** A training's configuration, as models and records store it. */
export interface Config {
  dataset: string;
  system: string;
  embedding?: string;
  flagger?: true;
  preset: Preset;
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
  /** Of the labelled files, and of the unlabelled material that is read. */
  checksums: Record<string, string>;
  needsBackend: boolean;
  system: System;
  embedding?: EmbeddingKind;
  flagger?: PostProcessor;
  files: ResourceFiles;
}

type ChosenEmbedding = { kind?: EmbeddingKind; settings?: Settings; file?: string };

function chooseEmbedding(system: System, asked: RecipeOptions["embedding"]): ChosenEmbedding {
  if (!system.defaultEmbedding) {
    if (asked === undefined) return {};
    throw new LexnormError(`The system ${system.name} takes no embedding.`);
  }
  if (typeof asked === "object" && "build" in asked) return { kind: asked };
  const { name, settings } = typeof asked === "object"
    ? asked
    : { name: asked ?? system.defaultEmbedding, settings: {} };
  const isFile = !EMBEDDINGS.some((kind) => kind.name === name.toLowerCase()) &&
    (/[./]/.test(name) || existsSync(name));
  return isFile
    ? { kind: embeddingNamed("vectors"), settings, file: name }
    : { kind: embeddingNamed(name), settings };
}

function checkSeed(seed: number): number {
  if (Number.isSafeInteger(seed) && seed >= 0) return seed;
  throw new LexnormError(`A seed must be a whole number, 0 or more, not ${seed}.`);
}

export async function resolveRecipe(dataset: DatasetSummary, options: RecipeOptions): Promise<Recipe> {
  const system = typeof options.system === "object"
    ? options.system
    : systemNamed(options.system ?? "word-gru");
  const chosen = chooseEmbedding(system, options.embedding), embedding = chosen.kind;
  const flagger = options.flagger === true ? postProcessorNamed("flagger") : options.flagger || undefined;
  const preset = oneOf("preset", options.preset ?? "cpu", PRESETS),
    task: Task = { preset, dataset, embedding: embedding?.name };
  const helpers = Object.entries({ embedding, flagger }).filter(([, part]) => part) as [string, Part][];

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
  const checksums = { ...dataset.checksums };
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
  return {
    config: {
      dataset: dataset.name,
      system: system.name,
      embedding: embedding?.name,
      flagger: flagger && true,
      preset,
      seed: checkSeed(options.seed ?? 1),
      settings: withoutNeutral(table, settings),
    },
    settings,
    versions: Object.fromEntries(
      [system, ...helpers.map(([, part]) => part)].map(({ name, version }) => [name, version]),
    ),
    checksums,
    needsBackend: flagger !== undefined || system.needsBackend?.(settings) === true,
    system,
    embedding,
    flagger,
    files,
  };
}
