/** The reader's own file, as every step of notebook 12 takes it. */
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { checkSize, MEGABYTE } from "../../base/bytes.ts";
import { InputError, LexnormError, quote } from "../../base/errors.ts";
import { isFile } from "../../base/files.ts";
import { fileSha256 } from "../../base/hash.ts";
import type { Monitor } from "../../base/monitor.ts";
import { live } from "../../display/live.ts";
import { asPlain } from "../../display/text.ts";
import { MAX_FILE_MEGABYTES } from "../../display/widget/view.ts";
import { type ColumnOptions, columnsOf } from "../../files/batch.ts";
import { fileSource } from "../../files/file_source.ts";
import type { Pair } from "../../files/list_formats.ts";
import { readPairs } from "../../files/lists.ts";
import { surveyFile } from "../../files/survey.ts";
import { textsOf } from "../../files/texts.ts";
import type { Cleaner } from "../../normalise/cleaner.ts";
import { mergeDictionaries } from "../../normalise/dictionary.ts";
import { loadCleaner } from "../../normalise/load.ts";
import { formsIn, HEADINGS_ADVICE, needsHeadings, readForms, type RightForms } from "./corrected_rows.ts";
import { type FileChoice, folderOf, sampleFolder, savedChoice } from "./folder.ts";
import { counted } from "./pieces.ts";
import { sampleChoice, sampleCorrections } from "./sample_file.ts";
import { sheetIn, textColumns } from "./text_columns.ts";

/** Which file to open, and where its texts are. An empty text counts as not given. */
export interface ReportsOptions extends ColumnOptions {
  /** By default the file that was chosen in `chooseFile`'s widget or, if none was, the project's sample. */
  path?: string;
  /** The paths of dictionaries from before. The later wins, and this file's own answers win over all. */
  dictionary?: string | readonly string[];
  /** The path of a sheet with the columns `raw` and `corrected`. What is corrected in `correctRows` wins over it. */
  corrections?: string;
}

interface Parts {
  choice: FileChoice;
  texts: readonly string[];
  isSample: boolean;
  checksum: string;
  /** The default model after learning from the texts, with the dictionaries from before. */
  learned: Cleaner;
  /** The corrections that were not made here. */
  given: RightForms;
}

/** A file of raw texts, with all that the reader has said about it. `openReports` makes one. */
export class Reports {
  /** The file's name. */
  readonly name: string;
  /** The file, and where its texts are. */
  readonly choice: FileChoice;
  /** The texts of those columns, less the empty ones. */
  readonly texts: readonly string[];
  /** Whether this is the project's sample, whose sentences a saved notebook may hold. */
  readonly isSample: boolean;
  /** Of the file's bytes. */
  readonly checksum: string;
  /** Where its answers and results are kept. */
  readonly folder: string;
  /** The default model after learning from the texts, with the dictionaries from before but no answer given here. */
  readonly learned: Cleaner;
  readonly #given: RightForms;

  /** Takes what `openReports` has read. */
  constructor({ choice, texts, isSample, checksum, learned, given }: Parts) {
    this.name = basename(choice.path);
    this.choice = choice;
    this.texts = texts;
    this.isSample = isSample;
    this.checksum = checksum;
    this.folder = isSample ? sampleFolder() : folderOf(this.name);
    this.learned = learned;
    this.#given = given;
  }

  /** The file of the answers that were given in `reviewTerms`. */
  get answersPath(): string {
    return join(this.folder, "dictionary.csv");
  }

  /** The workbook of the rows that were corrected in `correctRows`. */
  get correctionsPath(): string {
    return join(this.folder, "corrections.xlsx");
  }

  /** Every corrected row so far. For the sample, its test documents stand in for that work. */
  async corrections(): Promise<{ raw: string; right: string }[]> {
    const forms = new Map([...this.#given, ...await readForms(this.correctionsPath)]);
    return Array.from(forms, ([raw, right]) => ({ raw, right }));
  }

  /** The dictionaries from before and the answers so far, as one. */
  async dictionary(): Promise<Pair[]> {
    const answers = isFile(this.answersPath) ? await readPairs(this.answersPath) : [];
    return mergeDictionaries([this.learned.rules.dictionary ?? [], answers]);
  }

  /** The cleaner as it now stands: it has learned from the texts, and has the answers so far. */
  async cleaner(): Promise<Cleaner> {
    return this.learned.withRules({ dictionary: await this.dictionary() });
  }

  /** What was opened, in a sentence. */
  toString(): string {
    const { column, sheet } = this.choice, place = sheet === undefined ? "" : ` of the sheet ${quote(sheet)}`;
    const from = column.length === 0 ? "one a line" : `from ${column.map(quote).join(" and ")}${place}`;
    const file = this.isSample ? "The project's sample" : this.name;
    return asPlain(`${file}: ${counted(this.texts.length, "text")}, ${from}.`);
  }

  /** What a notebook shows: no text of the reader's. */
  [Symbol.for("Jupyter.display")](): Record<string, string> {
    return { "text/plain": this.toString() };
  }
}

/** Fills in the columns that seem to hold text, where none is named. */
async function completed(choice: FileChoice): Promise<FileChoice> {
  const source = fileSource(choice.path);
  checkSize(choice.path, source.size ?? 0, MAX_FILE_MEGABYTES * MEGABYTE);
  if (choice.column.length > 0) return choice;
  const sheet = sheetIn(await surveyFile(source, choice), choice.sheet);
  return sheet ? { ...choice, sheet: sheet.name, column: textColumns(sheet) } : choice;
}

function fullPath(path: string): string {
  return resolve(path.trim().replace(/^~(?=\/)/, homedir()));
}

async function open(options: ReportsOptions, monitor: Monitor): Promise<Reports> {
  const own = options.path ? { path: fullPath(options.path), column: [] } : await savedChoice();
  if (own && !options.path && !isFile(own.path)) {
    throw new LexnormError(`${basename(own.path)} is no longer where it was stored. Choose a file again.`);
  }
  const found: FileChoice = own ?? await sampleChoice(), named = columnsOf(options.column).filter(Boolean);
  const choice = await completed({
    path: found.path,
    column: named.length > 0 ? named : found.column,
    sheet: options.sheet || found.sheet,
    encoding: options.encoding || found.encoding,
  });
  const texts = (await textsOf(fileSource(choice.path), { ...choice, monitor })).map(({ text }) => text);
  const filled = texts.filter((text) => text.trim() !== "");
  if (filled.length === 0) {
    const columns = choice.column.map(quote).join(" or ");
    throw new InputError(choice.path, `there is no text in ${columns || "this file"}`);
  }
  const dictionary = [options.dictionary ?? []].flat().filter(Boolean).map(fullPath);
  const given = new Map([
    ...own ? [] : await sampleCorrections(),
    ...options.corrections ? await formsIn(fileSource(fullPath(options.corrections))) : [],
  ]);
  const learned = await (await loadCleaner({ dictionary, monitor })).learn(texts);
  return new Reports({
    choice,
    texts: filled,
    isSample: !own,
    checksum: await fileSha256(choice.path),
    learned,
    given,
  });
}

/** A message's advice is for the command line. Here its flags are options. */
function forNotebook(error: unknown): unknown {
  if (!(error instanceof InputError)) return error;
  const reason = needsHeadings(error)
    ? HEADINGS_ADVICE
    : error.reason.replace(/--(column|sheet|encoding)\b/g, "the option `$1`");
  return new InputError(error.file, reason, error.place);
}

/**
 * Reads a file of up to 100 MB, and has the default model learn from it. With no column named it takes those that seem
 * to hold text. The file is never written to.
 *
 * ```ts
 * const reports = await openReports({ path: "reports.csv", column: "narrative" });
 * console.log(await (await reports.cleaner()).clean(reports.texts));
 * ```
 */
export function openReports(options: ReportsOptions = {}): Promise<Reports> {
  return live((monitor) => open(options, monitor)).catch((error) => Promise.reject(forNotebook(error)));
}
