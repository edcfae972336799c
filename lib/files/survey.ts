/** What a file holds, for a person to pick its columns of text from. This runs anywhere. */
import { mean } from "../base/collections.ts";
import { InputError } from "../base/errors.ts";
import { filled, likelyHeaderRow } from "./columns.ts";
import { likelyRows } from "./delimited_column.ts";
import { recordOf } from "./json_lines_column.ts";
import { type ByteSource, type FileContent, sourceOf } from "./source.ts";
import { type FileFormat, formatOfName, isJsonLines } from "./text_column.ts";
import { type Line, linesOf, peek } from "./text_stream.ts";

const SURVEYED_ROWS = 300;
const SAMPLES = 3;
/** A column is taken for text if its cells have this many words on average, and a third as many as the wordiest. */
const LEAST_WORDS = 2.5;

/** A column or JSON key. */
export interface SurveyedColumn {
  /** As the option `column` takes it. */
  name: string;
  /** Its first few different values. */
  samples: string[];
}

/** A sheet of a workbook, or the one table of any other file. */
export interface SurveyedSheet {
  /** As the option `sheet` takes it. Only a workbook's sheets have one. */
  name?: string;
  /** From left to right. A text file has none. */
  columns: SurveyedColumn[];
  /** The names of the columns that seem to hold running text, the likeliest first. */
  likely: string[];
}

/** What a file holds. */
export interface Survey {
  /** In a `text` file each line is a text, and no column is named. */
  format: FileFormat;
  /** In the file's order, less any that are empty. */
  sheets: SurveyedSheet[];
}

/** Lists a file's sheets and columns, from its first rows. */
export async function surveyFile(
  content: FileContent,
  { encoding }: { encoding?: string } = {},
): Promise<Survey> {
  const source = sourceOf(content, "the input"), { name } = source, named = formatOfName(name);
  const tables = async (): Promise<Survey> => {
    if (named === "workbook") return { format: named, sheets: await sheetsOf(source) };
    const lines = linesOf(source, encoding);
    const { first } = await peek(lines, SURVEYED_ROWS).finally(() => lines.return(undefined));
    const format = named ?? (isJsonLines(first) ? "json-lines" : "text");
    if (format === "text") return { format, sheets: [{ columns: [], likely: [] }] };
    return {
      format,
      sheets: format === "table" ? underHeader(likelyRows(name, first)) : keysOf(name, first),
    };
  };
  const survey = await tables();
  if (survey.sheets.length === 0) throw new InputError(name, "this file is empty");
  return survey;
}

async function sheetsOf(source: ByteSource): Promise<SurveyedSheet[]> {
  const [{ Workbook }, { valuesOf }] = await Promise.all([
    import("./workbook.ts"),
    import("./workbook_column.ts"),
  ]);
  const workbook = await Workbook.open(source);
  const found = workbook.sheetNames.flatMap((name) => {
    const rows = workbook.rows(name).take(SURVEYED_ROWS).map(valuesOf).toArray();
    return underHeader(rows).map((sheet) => ({
      sheet: { name, ...sheet },
      size: rows.flat().join("").length,
    }));
  });
  // A cover or a sheet of notes holds sentences too, but few.
  const largest = Math.max(...found.map(({ size }) => size));
  return found.map(({ sheet, size }) => size < largest / 4 ? { ...sheet, likely: [] } : sheet);
}

function keysOf(file: string, lines: readonly Line[]): SurveyedSheet[] {
  const records = lines.map((line) => recordOf(file, line) ?? {});
  const textOf = (value: unknown): string => typeof value === "object" ? "" : String(value ?? "");
  const keys = [...new Set(records.flatMap(Object.keys))];
  return described(keys.map((name) => ({ name, values: records.map((record) => textOf(record[name])) })));
}

function underHeader(rows: readonly string[][]): SurveyedSheet[] {
  const header = likelyHeaderRow(rows), body = rows.slice(header + 1);
  const columns = (rows[header] ?? []).map((name, i) => ({
    name,
    values: body.map((cells) => cells[i] ?? ""),
  }));
  return described(columns.filter(({ name }) => name.trim() !== ""));
}

/** The table with these columns, unless there are none. */
function described(columns: readonly { name: string; values: string[] }[]): SurveyedSheet[] {
  if (columns.length === 0) return [];
  const ranked = columns.filter(({ name }) => !name.endsWith("_normalised"))
    .map(({ name, values }) => ({ name, words: freshWords(filled(values)) }))
    .sort((a, b) => b.words - a.words);
  const isLikely = ({ words }: { words: number }, place: number): boolean =>
    place === 0 ? words > 0 : words >= Math.max(LEAST_WORDS, ranked[0]!.words / 3);
  return [{
    columns: columns.map(({ name, values }) => ({
      name,
      samples: [...new Set(filled(values))].slice(0, SAMPLES),
    })),
    likely: ranked.filter(isLikely).map(({ name }) => name),
  }];
}

/** The mean number of words in a value, less for a column that repeats itself, as a list of categories does. */
function freshWords(values: readonly string[]): number {
  if (values.length === 0) return 0;
  const words = mean(
    values.map((value) => value.split(/\s+/).filter((word) => /\p{L}{2}/u.test(word)).length),
  );
  return words * Math.sqrt(new Set(values).size / values.length);
}
