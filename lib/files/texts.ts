/** All the texts of some files, as a list. This runs anywhere. */
import { LexnormError, quote } from "../base/errors.ts";
import type { Monitor } from "../base/monitor.ts";
import type { ColumnOptions, PlacedText } from "./batch.ts";
import { type FileContent, listOf, sourceOf } from "./source.ts";
import { readTexts } from "./text_column.ts";

/** A text, its file's name, and its place there. */
export interface FileText extends PlacedText {
  /** The name of its file. */
  readonly file: string;
}

/** Where the texts are in each file, and whom to tell how far the reading has come. */
export interface FileTextsOptions extends ColumnOptions {
  /** Is told how the reading goes, and may stop it. */
  monitor?: Monitor;
}

/** The same as `textsOf`, some at a time, for files that are too large to hold. */
export async function* textBatchesOf(
  files: FileContent | readonly FileContent[],
  { column, sheet, encoding, monitor }: FileTextsOptions = {},
): AsyncGenerator<FileText[]> {
  for (const content of listOf(files)) {
    if (typeof content === "string") {
      throw new LexnormError(
        `Give the content of ${quote(content)}, as a Uint8Array or a File, and not its path.`,
      );
    }
    const source = sourceOf(content, "the input");
    for await (const { texts } of readTexts(source, { column, sheet, encoding, monitor, task: "Reading" })) {
      yield texts.map(({ row, column, text }) => ({ file: source.name, row, column, text }));
    }
  }
}

/**
 * The texts of one file or several, in the order in which cleaning learns from them: file by file, row by row, and
 * within a row in the order of `column`. So a cleaner that learns from them all is the one that `normaliseFile` uses.
 */
export async function textsOf(
  files: FileContent | readonly FileContent[],
  options: FileTextsOptions = {},
): Promise<FileText[]> {
  const batches: FileText[][] = [];
  for await (const batch of textBatchesOf(files, options)) batches.push(batch);
  return batches.flat();
}
