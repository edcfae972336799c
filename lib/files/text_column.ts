/** The texts in a user's file, whatever its format, and the way to write the file again with new texts beside them. */
import { InputError } from "../base/errors.ts";
import { type Monitor, tick } from "../base/monitor.ts";
import { columnsOf, type ReadColumnOptions, type TextBatch } from "./batch.ts";
import { delimitedColumn } from "./delimited_column.ts";
import { jsonLinesColumn } from "./json_lines_column.ts";
import { type ByteSource, extensionOf, untilStopped } from "./source.ts";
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
export function readTexts(source: ByteSource, options: ReadTextsOptions): AsyncGenerator<TextBatch> {
  return reported(measuredBatches(source, options), source, options);
}

/** A batch, and how many of the file's bytes it and the earlier ones stand for. */
export type MeasuredBatch = TextBatch & { readonly done: number };

/** The same as `readTexts`, but nobody is told of the progress. */
export async function* measuredBatches(
  { name, bytes }: ByteSource,
  { monitor, ...options }: Omit<ReadTextsOptions, "task">,
): AsyncGenerator<MeasuredBatch> {
  let read = 0;
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const piece of untilStopped(bytes, monitor ?? {})) {
      read += piece.length;
      yield piece;
    }
  }
  // Only a monitor can ask for silence about texts that were passed over.
  const notice = (message: string): void | Promise<void> =>
    monitor ? monitor.notice?.(message) : console.warn(message);
  for await (const batch of readByFormat({ name, bytes: counted() }, { notice, ...options })) {
    yield { ...batch, done: Math.floor(read * (batch.share ?? 1)) };
  }
}

/** Tells the monitor of each batch that has been dealt with. */
export async function* reported(
  batches: AsyncIterable<MeasuredBatch>,
  { size }: ByteSource,
  { task, monitor = {} }: ReadTextsOptions,
): AsyncGenerator<TextBatch> {
  let done = 0;
  for await (const batch of batches) {
    yield batch;
    const total = size ?? Infinity;
    await tick(monitor, { task, done: done = Math.min(batch.done, total - 1), total, unit: "bytes" });
  }
  await tick(monitor, { task, done: size ?? done, total: size ?? done, unit: "bytes" });
}

/** The kinds of file that texts are read from. */
export type FileFormat = "text" | "table" | "json-lines" | "workbook";

/** The format that a file's name gives, if it gives one. A workbook that can't be read is refused. */
export function formatOfName(name: string): FileFormat | undefined {
  const extension = extensionOf(name);
  if ([".xls", ".xlsb", ".ods", ".numbers"].includes(extension)) {
    throw new InputError(name, "this kind of workbook can't be read; save it as xlsx or CSV");
  }
  if (isWorkbookName(name)) return "workbook";
  return TABLES.includes(extension) ? "table" : JSON_LINES.includes(extension) ? "json-lines" : undefined;
}

/** Whether the first lines of a file are those of JSON Lines. */
export function isJsonLines(first: readonly Line[]): boolean {
  return /^\s*\{\s*"/.test(first.find(({ text }) => text.trim())?.text ?? "");
}

async function* readByFormat(source: ByteSource, options: ReadColumnOptions): AsyncGenerator<TextBatch> {
  const { name } = source, format = formatOfName(name);
  if (format === "workbook") {
    return yield* (await import("./workbook_column.ts")).workbookColumn(source, options);
  }
  if (options.sheet !== undefined) throw new InputError(name, "--sheet is for xlsx workbooks");
  const lines = linesOf(source, options.encoding);
  try {
    if (format === "table") return yield* delimitedColumn(name, lines, options);
    if (format === "json-lines") return yield* jsonLinesColumn(name, lines, options);
    if (columnsOf(options.column).length === 0) return yield* plainLines(lines);
    const { first, all } = await peek(lines, 5);
    yield* (isJsonLines(first) ? jsonLinesColumn : delimitedColumn)(name, all, options);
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
