/** The texts in a user's file, whatever its format, and the way to write the file again with new texts beside them. */
import { InputError } from "../base/errors.ts";
import { type Monitor, tick } from "../base/monitor.ts";
import type { ReadColumnOptions, TextBatch } from "./batch.ts";
import { delimitedColumn } from "./delimited_column.ts";
import { jsonLinesColumn } from "./json_lines_column.ts";
import { type ByteSource, extensionOf } from "./source.ts";
import { type Line, linesOf, peek } from "./text_stream.ts";

const TABLES = [".csv", ".tsv", ".tab"], JSON_LINES = [".jsonl", ".ndjson", ".json"];

/** Whether a name is that of a workbook that can be read. */
export function isWorkbookName(name: string): boolean {
  return /\.xls[xm]$/i.test(name);
}

/** Where a file's texts are, and whom to tell how far the reading has come. */
export interface ReadTextsOptions extends ReadColumnOptions {
  /** What the progress is called, such as "Cleaning". */
  task: string;
  monitor?: Monitor;
}

/** Streams the texts of a text, CSV, TSV, JSON Lines or xlsx file, and reports its progress. */
export async function* readTexts(
  { name, size = Infinity, bytes }: ByteSource,
  { task, monitor, ...options }: ReadTextsOptions,
): AsyncGenerator<TextBatch> {
  let read = 0;
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const piece of bytes) {
      read += piece.length;
      yield piece;
    }
  }
  // Only a monitor can ask for silence about texts that were passed over.
  const notice = (message: string): void | Promise<void> =>
    monitor ? monitor.notice?.(message) : console.warn(message);
  for await (const batch of readByFormat({ name, bytes: counted() }, { ...options, notice })) {
    yield batch;
    const done = Math.min(Math.floor(read * (batch.share ?? 1)), size - 1);
    await tick(monitor ?? {}, { task, done, total: size, unit: "bytes" });
  }
  await tick(monitor ?? {}, { task, done: read, total: read, unit: "bytes" });
}

async function* readByFormat(source: ByteSource, options: ReadColumnOptions): AsyncGenerator<TextBatch> {
  const { name } = source, extension = extensionOf(name);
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
