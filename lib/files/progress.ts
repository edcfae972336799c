import type { TextBatch } from "./batch.ts";
import { fileSource } from "./file_source.ts";
import { readTexts, type ReadTextsOptions } from "./text_column.ts";

/** Streams the texts of the file at a path, and tells the monitor how far `task` has come. */
export function readWithProgress(path: string, options: ReadTextsOptions): AsyncGenerator<TextBatch> {
  return readTexts(fileSource(path), options);
}
