/** The second half of the paper's Figure 2: from a corrected draft to training and test files. */
import { join } from "node:path";
import { sum } from "../base/collections.ts";
import { InputError, LexnormError } from "../base/errors.ts";
import { checkOutput } from "../base/files.ts";
import { randomStream, shuffled } from "../base/random.ts";
import type { DatasetFiles } from "../data/dataset.ts";
import type { LabelledDocument } from "../data/document.ts";
import { documentsOfSheet } from "../data/formats/corrections/mod.ts";
import { readLabelled, writeDocuments } from "../data/formats/mod.ts";
import { correctionsIn, type CorrectionsOptions, holdsCorrections } from "../files/corrections.ts";
import { fileSource } from "../files/file_source.ts";
import type { Pair } from "../files/lists.ts";
import { lettersAndDigits } from "../text/token_kinds.ts";
import { alignRows, type Misalignment } from "./alignment.ts";
import { findInconsistencies, type Inconsistency, substitute } from "./consistency.ts";
import { loadRewrites } from "./rewrites.ts";
import { isDraft, readDraftRows } from "./sheet.ts";

/** How `checkDataset` reads a draft, and what it writes. */
export interface CheckOptions extends CorrectionsOptions {
  /** Pairs of a regular expression and its replacement, or a file of them, to apply to the labels. */
  substitutions?: string | readonly Pair[];
  /** Of a CSV draft or sheet; UTF-8 by default. */
  encoding?: string;
  /** A folder for `train.norm` and `test.norm`. They are written only if no row is misaligned. */
  out?: string;
  /** The share of the documents to test on; 0.1 by default. */
  testShare?: number;
  /** Decides which documents are tested on. */
  seed?: number;
}

/** What `checkDataset` found. */
export interface CheckReport {
  /** The sound documents, after substitutions. */
  documents: LabelledDocument[];
  /** The rows to mend before a dataset can be written. */
  misaligned: Misalignment[];
  /** The labels that disagree with each other. */
  inconsistencies: Inconsistency[];
  /** How many labels the substitutions changed. */
  substituted: number;
  /** What was written. */
  files?: Required<DatasetFiles>;
}

async function documentsIn(
  path: string,
  options: CheckOptions,
): Promise<Pick<CheckReport, "documents" | "misaligned">> {
  const { column, right, sheet, encoding, monitor } = options;
  if ((column ?? right ?? sheet) !== undefined || await holdsCorrections(fileSource(path), encoding)) {
    const { rows } = await correctionsIn(fileSource(path), options);
    return { documents: await documentsOfSheet(path, rows, monitor), misaligned: [] };
  }
  if (await isDraft(path, encoding)) return alignRows(await readDraftRows(path, encoding));
  return { documents: await readLabelled(path), misaligned: [] };
}

/**
 * Checks a corrected draft, a sheet of corrected texts or a dataset in any format, and splits it if `out` is given.
 *
 * ```ts
 * await writeDocuments("mine.norm", (await loadDataset("sample")).test);
 * console.log((await checkDataset("mine.norm")).inconsistencies);
 * ```
 */
export async function checkDataset(path: string, options: CheckOptions = {}): Promise<CheckReport> {
  const { out, testShare = 0.1, seed = 1 } = options;
  if (!(testShare > 0 && testShare < 1)) {
    throw new LexnormError(`The test share must be between 0 and 1, not ${testShare}.`);
  }
  const rewrites = await loadRewrites(options.substitutions);
  const { documents: read, misaligned } = await documentsIn(path, options);
  if (read.length + misaligned.length === 0) throw new InputError(path, "this file holds no documents");
  const documents = read.map((document) => substitute(document, rewrites));
  const substituted = sum(
    documents.map(({ labels }, d) => labels.filter((label, i) => label !== read[d]!.labels[i]).length),
  );
  const report = { documents, misaligned, substituted, inconsistencies: findInconsistencies(documents) };
  if (out === undefined || misaligned.length > 0) return report;

  // Copies of one text stay on one side, or the test set would hold training documents.
  const groups = [...Map.groupBy(documents, ({ tokens }) => lettersAndDigits(tokens.join(""))).values()];
  if (groups.length < 2) throw new InputError(path, "a split needs at least two different documents");
  const size = Math.min(Math.max(Math.round(groups.length * testShare), 1), groups.length - 1);
  const tested = new Set(shuffled(groups, randomStream(seed, "split")).slice(0, size).flat());
  const files = { train: join(out, "train.norm"), test: join(out, "test.norm") };
  for (const file of Object.values(files)) await checkOutput(file, [path]);
  await writeDocuments(files.train, documents.filter((document) => !tested.has(document)));
  await writeDocuments(files.test, documents.filter((document) => tested.has(document)));
  return { ...report, files };
}
