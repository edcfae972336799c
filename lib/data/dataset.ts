import { basename } from "node:path";
import { LexnormError, oneOf } from "../base/errors.ts";
import { fingerprint } from "../base/hash.ts";
import { projectPath } from "../base/paths.ts";
import { randomStream, shuffled } from "../base/random.ts";
import { range } from "../base/collections.ts";
import { CATALOGUE, type CatalogueEntry, datasetName, type DatasetTraits } from "./catalogue.ts";
import { inferCase, type LetterCase } from "./convention.ts";
import { type LabelledDocument, mapDocument } from "./document.ts";
import { type FetchOptions, fetchSource, isAtHand } from "./download.ts";
import { readLabelled } from "./formats/mod.ts";
import { pinnedChecksum, type SourceFile, sourceOf } from "./sources.ts";

/** What identifies a dataset in a run. For one in the catalogue, this needs no download. */
export interface DatasetSummary extends DatasetTraits {
  /** A name in the catalogue, or the name of the user's training file. */
  readonly name: string;
  /** Whether its labels keep capitals. */
  readonly case: LetterCase;
  /** How many training documents it has. */
  readonly trainSize: number;
  /** The hashes of its files. */
  readonly checksums: Readonly<Record<string, string>>;
  /** The files of its unlabelled material. */
  readonly resources: CatalogueEntry["resources"];
}

/** Labelled documents to train on and to test on. */
export interface Dataset extends DatasetSummary {
  /** The documents to learn from. */
  readonly train: readonly LabelledDocument[];
  /** The publisher's development set, where there is one. */
  readonly dev?: readonly LabelledDocument[];
  /** Empty for a user's dataset with no test file. */
  readonly test: readonly LabelledDocument[];
}

/** What the user's own dataset is like. */
export interface DatasetOptions extends DatasetTraits {
  /** What runs and models call it. It has no bearing on training. */
  name?: string;
  /** A dataset of the catalogue whose traits and unlabelled material it takes. Traits given here win over those. */
  like?: string;
}

/** The user's own labelled files, in any of the four formats. */
export interface DatasetFiles {
  /** The path of the documents to learn from. */
  train: string;
  /** The path of the documents to score on. */
  test?: string;
}

/** A name in the catalogue, the user's files, or a dataset that is already loaded. */
export type DatasetChoice = string | DatasetFiles & DatasetOptions | Dataset;

/**
 * Makes a dataset of documents in memory.
 *
 * ```ts
 * const few = datasetOf((await loadDataset("sample")).train.slice(0, 50));
 * console.log((await trainModel(few, { system: "lookup" })).info.config);
 * ```
 */
export function datasetOf(
  train: readonly LabelledDocument[],
  test: readonly LabelledDocument[] = [],
  options: DatasetOptions = {},
): Dataset {
  if (train.length === 0) throw new LexnormError("A dataset needs at least one training document.");
  for (const [split, documents] of Object.entries({ training: train, test })) {
    const bad = documents.findIndex(({ tokens, labels }) =>
      tokens.length === 0 || tokens.length !== labels?.length
    );
    if (bad >= 0) {
      throw new LexnormError(`The ${split} document ${bad + 1} needs tokens, and one label for each.`);
    }
  }
  const checksums = { train: fingerprint(train), test: fingerprint(test) };
  const { name = "documents", like } = options, model = like ? CATALOGUE[datasetName(like)] : undefined;
  return {
    name,
    case: inferCase(train),
    trainSize: train.length,
    checksums,
    ...traitsOf(options, model),
    resources: model?.resources ?? {},
    train,
    test,
  };
}

function traitsOf(given: DatasetTraits, otherwise: DatasetTraits = {}): Required<DatasetTraits> {
  const counterpart = given.counterpart ?? otherwise.counterpart ?? "australian";
  return {
    lettersOnly: given.lettersOnly ?? otherwise.lettersOnly ?? false,
    american: given.american ?? otherwise.american ?? false,
    counterpart: oneOf("counterpart", counterpart, ["twitter", "us", "australian"]),
  };
}

/**
 * Loads a dataset, downloading it if it is in neither `LEXNORM_MIRROR` nor the cache.
 *
 * ```ts
 * const sample = await loadDataset("sample");
 * console.log(sample.train[0]?.tokens);
 * ```
 */
export async function loadDataset(choice: DatasetChoice, options: FetchOptions = {}): Promise<Dataset> {
  if (typeof choice !== "string") return "checksums" in choice ? choice : await loadFiles(choice);
  const name = datasetName(choice), { files, lowerCased } = CATALOGUE[name];
  if (!files) {
    const [train, test] = [projectPath("data/sample/train.norm"), projectPath("data/sample/test.norm")];
    return { ...await loadFiles({ train, test }), name };
  }
  const read = async (file: SourceFile): Promise<LabelledDocument[]> => {
    const documents = await readLabelled(await fetchSource(sourceOf(file), options));
    return lowerCased
      ? documents.map((document) => mapDocument(document, (text) => text.toLowerCase()))
      : documents;
  };
  return {
    ...await summariseDataset(name),
    train: await read(files.train),
    dev: files.dev && await read(files.dev),
    test: await read(files.test),
  };
}

async function loadFiles({ train, test, ...options }: DatasetFiles & DatasetOptions): Promise<Dataset> {
  return datasetOf(await readLabelled(train), test ? await readLabelled(test) : [], {
    ...options,
    name: options.name ?? basename(train),
  });
}

/** Identifies a dataset with no download. */
export async function summariseDataset(choice: DatasetChoice): Promise<DatasetSummary> {
  if (typeof choice !== "string") return await loadDataset(choice);
  const name = datasetName(choice), entry = CATALOGUE[name];
  if (!entry.files) return await loadDataset(name);
  const checksums = Object.fromEntries(
    Object.entries(entry.files).map(([key, file]) => [key, pinnedChecksum(file)]),
  );
  return {
    name,
    case: entry.case,
    trainSize: entry.trainSize!,
    checksums,
    ...traitsOf(entry),
    resources: entry.resources,
  };
}

/** Whether a dataset of the catalogue loads with no network. */
export function isDatasetAtHand(name: string): boolean {
  return Object.values(CATALOGUE[datasetName(name)].files ?? {}).every((file) => isAtHand(sourceOf(file)));
}

const HELD_OUT_SHARE = 0.15;

/** Sets aside 15% of the documents, the same ones for every run and seed. */
export function holdOut<T>(documents: readonly T[]): { kept: T[]; heldOut: T[] } {
  if (documents.length < 2) {
    throw new LexnormError("A development split needs at least two training documents.");
  }
  const order = shuffled(range(documents.length), randomStream(0, "development split"));
  const chosen = new Set(order.slice(0, Math.ceil(documents.length * HELD_OUT_SHARE)));
  return {
    kept: documents.filter((_, i) => !chosen.has(i)),
    heldOut: documents.filter((_, i) => chosen.has(i)),
  };
}

/**
 * The documents to train on and to score on while choosing settings. No test document is among them.
 *
 * ```ts
 * const { train, test } = developmentSplit(await loadDataset("sample"));
 * console.log(train.length, test.length);
 * ```
 */
export function developmentSplit(dataset: Dataset): Pick<Dataset, "train" | "test"> {
  if (dataset.dev) return { train: dataset.train, test: dataset.dev };
  const { kept, heldOut } = holdOut(dataset.train);
  return { train: kept, test: heldOut };
}
