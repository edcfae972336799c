/** A sheet of raw texts, some of which have a corrected form beside them. */
import { MEGABYTE } from "../base/bytes.ts";
import { InputError, LexnormError, quote } from "../base/errors.ts";
import type { Monitor } from "../base/monitor.ts";
import { type ColumnOptions, columnsOf } from "./batch.ts";
import { placesOf } from "./columns.ts";
import { allBytes, type ByteSource } from "./source.ts";
import { type SurveyedSheet, surveyFile } from "./survey.ts";
import { formatOfName } from "./text_column.ts";
import { textBatchesOf } from "./texts.ts";

const MAX_SHEET_BYTES = 100 * MEGABYTE;

/** What people head the two columns with, the surest first. */
const RAW = ["raw", "original", "before", "input", "source", "noisy", "text", "narrative", "description"];
const RIGHT = ["corrected", "correction", "correct", "right", "gold", "clean", "cleaned", "fixed", "after"]
  .concat("target", "reference", "output", "normalised", "normalized");

/** A raw text and, if a person has corrected it, its right form. */
export interface Correction {
  /** As it was written. */
  raw: string;
  /** As it should be. Where this is missing or blank, the row has not been corrected. */
  right?: string;
  /** Its row under the sheet's header, from 1. */
  row?: number;
}

/** Where a sheet has its raw and its corrected texts. */
export interface CorrectionsOptions extends ColumnOptions {
  /** The column of raw texts. By default it is known by a name such as `raw`, `original` or `text`. */
  column?: string | readonly string[];
  /** The column of corrected texts. By default it is known by a name such as `corrected`, `clean` or `right`. */
  right?: string;
  /** Is told how the work goes, and may stop it. */
  monitor?: Monitor;
}

const wordsIn = (name: string): string[] => name.toLowerCase().split(/[^\p{L}\d]+/u).filter(Boolean);

/** The one name that has the surest of these words in it. */
function namedBy(words: readonly string[], names: readonly string[]): string | undefined {
  const found = words.map((word) => names.filter((name) => wordsIn(name).includes(word))).find(([name]) =>
    name
  );
  const [shortest, next] = found?.toSorted((a, b) => wordsIn(a).length - wordsIn(b).length) ?? [];
  return next !== undefined && wordsIn(next).length === wordsIn(shortest!).length ? undefined : shortest;
}

/** The columns of raw and of corrected texts, where they are given or their names tell. */
function pairIn(
  { columns, likely }: SurveyedSheet,
  given: { raw?: string; right?: string },
): [string, string] | undefined {
  const all = columns.map(({ name }) => name);
  const besides = (name = "", names = all): string[] =>
    names.filter((_, i) => !placesOf(name, names).includes(i));
  const right = given.right ?? namedBy(RIGHT, besides(given.raw));
  if (right === undefined) return undefined;
  const stem = wordsIn(right).filter((word) => !RIGHT.includes(word)).join(), texts = besides(right, likely);
  const raw = given.raw ?? besides(right).find((name) => stem && wordsIn(name).join() === stem) ??
    namedBy(RAW, texts) ?? (texts.length === 1 ? texts[0] : namedBy(RAW, besides(right)));
  return raw === undefined ? undefined : [raw, right];
}

/** Whether a file holds whole texts in columns, and so is no table of tokens. */
export async function holdsCorrections(source: ByteSource, encoding?: string): Promise<boolean> {
  const format = /\.json$/i.test(source.name) ? undefined : formatOfName(source.name);
  if (format === undefined) return false;
  // What is wrong with a file that can't be surveyed is for the reader of datasets to say.
  const survey = await surveyFile(source, { encoding }).catch((error) =>
    error instanceof InputError ? undefined : Promise.reject(error)
  );
  const isDraft = ({ columns }: SurveyedSheet): boolean =>
    columns.some(({ name }) => /^(token|position)$/i.test(name.trim()));
  const hasTexts = (sheet: SurveyedSheet): boolean => {
    const spaced = sheet.columns.filter(({ samples }) => samples.some((text) => /\S \S/.test(text)));
    return format === "workbook" || spaced.length > 1 ||
      spaced.some(({ name }) => name === pairIn(sheet, {})?.[0]);
  };
  return survey !== undefined && !survey.sheets.some(isDraft) && survey.sheets.some(hasTexts);
}

async function columnsIn(
  file: { name: string; bytes: Uint8Array },
  { column, right, sheet, encoding }: CorrectionsOptions,
): Promise<[raw: string, right: string]> {
  const [raw, ...more] = columnsOf(column);
  if (more.length > 0) throw new LexnormError("Give one --column: that of the raw texts.");
  if (raw !== undefined && right !== undefined) return [raw, right];
  const { sheets } = await surveyFile(file, { encoding });
  const named = sheets.filter(({ name = "" }) => placesOf(sheet ?? name, [name]).length > 0);
  const pair = [...named, ...sheets].map((table) => pairIn(table, { raw, right })).find(Boolean);
  if (pair) return pair;
  const names = sheets.flatMap(({ columns }) => columns.map(({ name }) => quote(name))).slice(0, 200);
  throw new InputError(
    file.name,
    names.length === 0
      ? "expected a CSV, TSV, JSON Lines or xlsx file with a column of raw texts and one of corrected texts"
      : `name the raw texts' column with --column, and the corrected texts' with --right. The columns are: ${
        names.join(", ")
      }`,
  );
}

/**
 * Where the texts are in the file that a sheet was drawn from: under the sheet's own column or, with a notice, under
 * the one that reads most like text. A text file has no columns.
 */
export async function corpusColumn(
  source: ByteSource,
  { column, encoding, monitor }: CorrectionsOptions,
): Promise<ColumnOptions> {
  if (!formatOfName(source.name)) return {};
  const { sheets } = await surveyFile(source, { encoding }), wanted = columnsOf(column);
  const hasAll = ({ columns }: SurveyedSheet): boolean =>
    wanted.every((name) => placesOf(name, columns.map(({ name }) => name)).length > 0);
  if (wanted.length > 0 && sheets.some(hasAll)) return { column };
  const { name: sheet, likely: [likeliest] = [] } = sheets.find(({ likely }) => likely.length > 0) ?? {};
  if (likeliest === undefined) return { column };
  await monitor?.notice?.(`${source.name}: the corpus is its column ${quote(likeliest)}.`);
  return { column: likeliest, sheet };
}

/** Every raw text of a sheet, and the name of their column. At least one has a right form. */
export async function correctionsIn(
  source: ByteSource,
  options: CorrectionsOptions = {},
): Promise<{ rows: Correction[]; column: string }> {
  const file = { name: source.name, bytes: await allBytes(source, MAX_SHEET_BYTES) };
  const [raw, right] = await columnsIn(file, options), rows: Correction[] = [];
  if (raw.trim().toLowerCase() === right.trim().toLowerCase()) {
    throw new LexnormError("--column and --right need a column each.");
  }
  for await (const texts of textBatchesOf(file, { ...options, column: [raw, right] })) {
    for (const { row, column, text } of texts) {
      const last = rows.at(-1);
      if (placesOf(raw, [column!]).length > 0) rows.push({ row, raw: text });
      else if (last?.row === row && last.raw.trim() !== "" && text.trim() !== "") last.right = text;
    }
  }
  if (rows.some((row) => row.right)) return { rows, column: raw };
  throw new InputError(
    file.name,
    `no row has both a text under ${quote(raw)} and its right form under ${quote(right)}`,
  );
}
