/** Scoring a cleaner on a sheet of raw and corrected texts, and training one from it. */
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { chunks } from "../base/collections.ts";
import { LexnormError, UnusedOption } from "../base/errors.ts";
import { fileError, withTemporary, writeAtomically } from "../base/files.ts";
import { tick } from "../base/monitor.ts";
import { datasetOf } from "../data/dataset.ts";
import { documentsOfSheet } from "../data/formats/corrections/mod.ts";
import { type CleanedRow, errorsIn, type ErrorsRemoved, errorsRemoved } from "../evaluation/raw_text.ts";
import {
  corpusColumn,
  type Correction,
  correctionsIn,
  type CorrectionsOptions,
} from "../files/corrections.ts";
import { fileSource } from "../files/file_source.ts";
import { type FileContent, isFileContent, sourceOf } from "../files/source.ts";
import { textBatchesOf } from "../files/texts.ts";
import type { Model } from "../models/model.ts";
import { resolveRecipe } from "../models/recipe.ts";
import { trainModel, type TrainOptions } from "../models/train.ts";
import { LEARNED_CHARACTERS } from "../normalise/cleaner.ts";
import { checkCanLearn } from "../normalise/learning.ts";
import { type CleanerOptions, loadCleaner } from "../normalise/load.ts";

/** A model is trained beside no more unlabelled text than this, in characters. */
const MAX_CORPUS_CHARACTERS = 100_000_000;

/** A CSV, TSV, JSON Lines or xlsx file of raw and corrected texts, by its path or content; or its rows. */
export type CorrectionSheet = string | FileContent | readonly Correction[];

/** Where a sheet has its texts, and the unlabelled text that goes with it. */
export interface SheetOptions extends CorrectionsOptions {
  /**
   * The texts to learn the field from, in place of the sheet's raw ones: a list, or the path of a file that has one on
   * each line, under the same column, or else under its wordiest.
   */
  corpus?: string | readonly string[];
}

/** The cleaner to score, and where the sheet has its texts. */
export interface ScoreCleanerOptions extends CleanerOptions, SheetOptions {
  /** With `false`, the cleaner learns nothing from the raw texts. */
  learn?: boolean;
}

/** A corrected row, as a cleaner left it. */
export interface ScoredRow extends CleanedRow {
  /** Its row under the sheet's header, from 1. */
  row: number;
  /** The errors in its raw text. */
  before: number;
  /** The errors in its cleaned text. */
  after: number;
}

/** How much a cleaner helped on a sheet. */
export interface CleanerScore extends ErrorsRemoved {
  /** Each row that has a right form, in order. */
  scored: ScoredRow[];
}

/** What to train from a sheet, and where the sheet has its texts. */
export interface TrainCleanerOptions extends Omit<TrainOptions, "corpus">, SheetOptions {
  /** A dataset of the catalogue whose traits and unlabelled material the training takes. */
  like?: string;
}

interface Sheet {
  name: string;
  rows: readonly Correction[];
  column?: CorrectionsOptions["column"];
}

async function opened(sheet: CorrectionSheet, options: CorrectionsOptions): Promise<Sheet> {
  if (typeof sheet === "string" || isFileContent(sheet)) {
    const source = typeof sheet === "string" ? fileSource(sheet) : sourceOf(sheet, "the sheet");
    return { name: source.name, ...await correctionsIn(source, options) };
  }
  if (sheet.some(({ raw, right }) => right?.trim() && raw.trim())) {
    return { name: "corrections", rows: sheet, column: options.column };
  }
  throw new LexnormError("No row has both a `raw` text and its `right` form.");
}

/** The unlabelled texts that go with a sheet. Those of a file are read until they pass `limit` characters. */
async function corpusOf(
  { rows, column }: Sheet,
  options: SheetOptions,
  limit: number,
): Promise<readonly string[]> {
  const { corpus = rows.map(({ raw }) => raw), encoding, monitor } = options, texts: string[] = [];
  if (typeof corpus !== "string") return corpus;
  const reading = {
    ...await corpusColumn(fileSource(corpus), { column, encoding, monitor }),
    encoding,
    monitor,
  };
  let read = 0;
  for await (const batch of textBatchesOf(fileSource(corpus), reading)) {
    for (const text of structuredClone(batch.map(({ text }) => text))) {
      read += texts[texts.push(text) - 1]!.length + 1;
    }
    if (read > limit) break;
  }
  return texts;
}

/**
 * Cleans the raw texts of a sheet, after learning from them all, and scores the rows that have a right form.
 *
 * ```ts
 * const sheet = [{ raw: "scrbr blocked", right: "Scrubber blocked." }];
 * console.assert((await scoreCleaner(sheet, { dictionary: [["scrbr", "scrubber"]] })).removed === 1);
 * ```
 */
export async function scoreCleaner(
  sheet: CorrectionSheet,
  options: ScoreCleanerOptions = {},
): Promise<CleanerScore> {
  const { learn, corpus, monitor = {} } = options, read = await opened(sheet, options);
  if (learn === false && corpus !== undefined) {
    throw new UnusedOption("With --no-learn there is no use for --corpus.");
  }
  let cleaner = await loadCleaner(options);
  if (learn) checkCanLearn(cleaner);
  if (corpus !== undefined) checkCanLearn(cleaner, "--corpus");
  if (learn !== false) cleaner = await cleaner.learn(await corpusOf(read, options, LEARNED_CHARACTERS));
  if (isTrainedOn(cleaner.model, read.name)) {
    await monitor.notice?.(
      `This model was trained on a sheet named ${basename(read.name)}. Its score there flatters it.`,
    );
  }

  const rows = read.rows.flatMap(({ raw, right, row }, i) =>
    right?.trim() ? { row: row ?? i + 1, raw, right } : []
  );
  const scored: ScoredRow[] = [];
  for (const batch of chunks(rows, 200)) {
    const cleaned = await cleaner.clean(batch.map(({ raw }) => raw));
    for (const [i, { row, raw, right }] of batch.entries()) {
      const { text } = cleaned[i]!;
      scored.push({
        row,
        raw,
        cleaned: text,
        right,
        before: errorsIn(raw, right),
        after: errorsIn(text, right),
      });
    }
    await tick(monitor, { task: "Scoring", done: scored.length, total: rows.length, unit: "rows" });
  }
  return { ...errorsRemoved(scored), scored };
}

function isTrainedOn(model: object, name: string): boolean {
  return name.includes(".") && (model as Partial<Model>).info?.config.dataset === basename(name);
}

/**
 * Trains a model, by default the ranker, on every corrected row of a sheet. The sheet's raw texts are its corpus.
 *
 * ```ts
 * const model = await trainCleaner([{ raw: "scrbr blocked", right: "Scrubber blocked." }], { system: "lookup" });
 * console.assert((await normalise("New scrbr", { model })).text === "New scrubber");
 * ```
 */
export async function trainCleaner(
  sheet: CorrectionSheet,
  options: TrainCleanerOptions = {},
): Promise<Model> {
  const { like, corpus, system = "ranker", monitor } = options, read = await opened(sheet, options);
  const documents = await documentsOfSheet(read.name, read.rows, monitor);
  const dataset = datasetOf(documents, [], { name: basename(read.name), like });
  const training: TrainOptions = { ...options, system, corpus: undefined };
  if (like !== undefined && corpus === undefined) return await trainModel(dataset, training);

  const folder = await mkdtemp(join(tmpdir(), "lexnorm-")).catch((error) =>
    Promise.reject(fileError(tmpdir(), error))
  );
  return await withTemporary(folder, async () => {
    const withCorpus = { ...training, corpus: join(folder, "corpus.txt") };
    const texts = await corpusOf(read, options, MAX_CORPUS_CHARACTERS);
    await writeAtomically(withCorpus.corpus, texts.map((text) => text.replace(/\s+/g, " ")).join("\n"));
    // A system that reads no corpus refuses one that was asked for, but need not hear of the sheet's own.
    const isRead = corpus !== undefined || await resolveRecipe(dataset, withCorpus).then(
      () => true,
      (error) => error instanceof UnusedOption ? false : Promise.reject(error),
    );
    return await trainModel(dataset, isRead ? withCorpus : training);
  });
}
