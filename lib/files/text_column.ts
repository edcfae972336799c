/** The texts in a user's file, whatever its format, and the way to write the file again with new texts beside them. */
import { extname } from "node:path";
import { InputError } from "../base/errors.ts";
import { delimitedColumn } from "./delimited_column.ts";
import { jsonLinesColumn } from "./json_lines_column.ts";
import { type ByteSource, type Line, linesOf, peek } from "./text_stream.ts";

export interface ColumnOptions {
  /** The column, or JSON key, that holds the text. Without one, each line of a text file is a text. */
  column?: string;
  /** In a workbook, by default the only sheet that has the column. */
  sheet?: string;
  /** Of a text file; UTF-8 by default. */
  encoding?: string;
}

export interface ReadColumnOptions extends ColumnOptions {
  /** The new column's name is the old one's with this after it. Absent when nothing will be written. */
  suffix?: string;
}

/** Some consecutive texts of a file. */
export interface TextBatch {
  /** A `row` counts from 1: lines in text and JSON Lines, and rows under the header in a table. */
  readonly texts: readonly { row: number; text: string }[];
  /** How much of the file has been given, where the bytes read don't tell. */
  readonly share?: number;
  /** This part of the output, given one new text for each. */
  write(texts: readonly string[]): string | Uint8Array;
}

const TABLES = [".csv", ".tsv", ".tab"], JSON_LINES = [".jsonl", ".ndjson", ".json"];

export function isWorkbookName(name: string): boolean {
  return /\.xls[xm]$/i.test(name);
}

/** Streams the texts of a text, CSV, TSV, JSON Lines or xlsx file. */
export async function* readTextColumn(
  source: ByteSource,
  options: ReadColumnOptions = {},
): AsyncGenerator<TextBatch> {
  const { name } = source, extension = extname(name).toLowerCase();
  if (isWorkbookName(name)) {
    return yield* (await import("./workbook_column.ts")).workbookColumn(source, options);
  }
  if ([".xls", ".xlsb", ".ods", ".numbers"].includes(extension)) {
    throw new InputError(name, "this kind of workbook can't be read; save it as xlsx or CSV");
  }
  if (options.sheet !== undefined) throw new InputError(name, "--sheet is for xlsx workbooks");
  const lines = linesOf(source, options.encoding);
  try {
    if (TABLES.includes(extension)) return yield* delimitedColumn(name, lines, options);
    if (JSON_LINES.includes(extension)) return yield* jsonLinesColumn(name, lines, options);
    if (options.column === undefined) return yield* plainLines(lines);
    const { first, all } = await peek(lines, 5);
    const isJson = /^\s*\{\s*"/.test(first.find(({ text }) => text.trim())?.text ?? "");
    yield* (isJson ? jsonLinesColumn : delimitedColumn)(name, all, options);
  } finally {
    await lines.return(undefined);
  }
}

async function* plainLines(batches: AsyncIterable<Line[]>): AsyncGenerator<TextBatch> {
  for await (const lines of batches) {
    const mark = lines[0]?.number === 1 && lines[0].text.startsWith("\ufeff") ? "\ufeff" : "";
    yield {
      texts: lines.map(({ text, number }) => ({
        row: number,
        text: number === 1 ? text.slice(mark.length) : text,
      })),
      write: (texts) => mark + lines.map(({ end }, i) => texts[i] + end).join(""),
    };
  }
}
