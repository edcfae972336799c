import { MEGABYTE, readText, splitLines } from "../base/files.ts";
import { fileSha256, fingerprint } from "../base/hash.ts";
import type { Monitor } from "../base/monitor.ts";
import type { ResourceKind } from "./catalogue.ts";
import { type Dataset, type DatasetSummary, developmentSplit } from "./dataset.ts";
import { fetchSource } from "./download.ts";
import { type Pair, readPairs, readTerms } from "../files/lists.ts";
import { accidentNarratives, corpusWithout, NARRATIVES_FILE } from "./narratives.ts";
import { pinnedChecksum, type SourceFile, sourceOf } from "./sources.ts";

const MAX_CORPUS_BYTES = 500 * MEGABYTE;

/**
 * The user's `--corpus`, which replaces the catalogue's; `--words` and `--lexicon`, which add to it; and a vector
 * file given as `--embedding`.
 */
export type ResourceFiles = Partial<Record<ResourceKind, string>>;

function catalogueFiles(dataset: DatasetSummary, files: ResourceFiles, kind: ResourceKind): SourceFile[] {
  return kind === "corpus" && files.corpus ? [] : dataset.resources[kind] ?? [];
}

/** Identifies one kind of resource with no download; undefined where there is none. */
export async function resourceChecksum(
  dataset: DatasetSummary,
  files: ResourceFiles,
  kind: ResourceKind,
): Promise<string | undefined> {
  const checksums = catalogueFiles(dataset, files, kind).map(pinnedChecksum);
  if (files[kind]) checksums.push(await fileSha256(files[kind]));
  return checksums.length > 0 ? fingerprint(checksums) : undefined;
}

/** The unlabelled material of one training. Nothing is fetched or read until it is asked for. */
export class Resources {
  /** The user's `files` take the place of the dataset's own. */
  constructor(
    readonly dataset: Dataset,
    readonly files: ResourceFiles = {},
    readonly monitor: Monitor = {},
  ) {}

  /** Identifies the material of one kind, for a run's id. */
  checksum(kind: ResourceKind): Promise<string | undefined> {
    return resourceChecksum(this.dataset, this.files, kind);
  }

  /** Raw texts, one document each, with none of the dataset's test or development documents. May be empty. */
  async corpus(): Promise<string[]> {
    const read = async (path: string): Promise<string[]> =>
      splitLines(await readText(path, MAX_CORPUS_BYTES)).filter((line) => line.trim() !== "");
    const parts = this.files.corpus ? [await read(this.files.corpus)] : [];
    for (const file of catalogueFiles(this.dataset, this.files, "corpus")) {
      parts.push(
        await (file === NARRATIVES_FILE ? accidentNarratives(this.monitor) : read(await this.fetch(file))),
      );
    }
    const development = this.dataset.train.length > 1 ? developmentSplit(this.dataset).test : [];
    return await corpusWithout(parts.flat(), [...this.dataset.test, ...development], this.monitor);
  }

  /** Correct words, with their capitals. May be empty. */
  async words(): Promise<string[]> {
    const parts = this.files.words ? [await readTerms(this.files.words)] : [];
    for (const file of catalogueFiles(this.dataset, this.files, "words")) {
      parts.push(await readTerms(await this.fetch(file), "latin1"));
    }
    return parts.flat();
  }

  /** Lists of misspellings with their corrections: the catalogue's, then the user's. May be empty. */
  async lexicons(): Promise<Pair[][]> {
    const lexicons: Pair[][] = [];
    for (const file of catalogueFiles(this.dataset, this.files, "lexicon")) {
      lexicons.push(await readPairs(await this.fetch(file)));
    }
    if (this.files.lexicon) lexicons.push(await readPairs(this.files.lexicon));
    return lexicons;
  }

  /** The path of any file in the catalogue. */
  fetch(file: SourceFile): Promise<string> {
    return fetchSource(sourceOf(file), { monitor: this.monitor });
  }
}
